// Preloaded, it moves WebKit's snapshots down by SHIFT pixels at a zoom of FROM_ZOOM or more.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <webkit2/webkit2.h>

cairo_surface_t *webkit_web_view_get_snapshot_finish(WebKitWebView *view, GAsyncResult *result, GError **error) {
  typeof(webkit_web_view_get_snapshot_finish) *real = dlsym(RTLD_NEXT, __func__);
  cairo_surface_t *surface = real(view, result, error);
  if (surface && webkit_web_view_get_zoom_level(view) >= FROM_ZOOM && cairo_image_surface_get_height(surface) > SHIFT) {
    unsigned char *pixels = cairo_image_surface_get_data(surface);
    size_t row = cairo_image_surface_get_stride(surface);
    memmove(pixels + SHIFT * row, pixels, (cairo_image_surface_get_height(surface) - SHIFT) * row);
  }
  return surface;
}
