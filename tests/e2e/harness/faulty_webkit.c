// Preloaded, it moves WebKit's snapshots down by SHIFT pixels at a zoom of FROM_ZOOM or more.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <webkit2/webkit2.h>

cairo_surface_t *webkit_web_view_get_snapshot_finish(WebKitWebView *view, GAsyncResult *result, GError **error) {
  typeof(webkit_web_view_get_snapshot_finish) *real = dlsym(RTLD_NEXT, __func__);
  cairo_surface_t *taken = real(view, result, error);
  if (!taken || webkit_web_view_get_zoom_level(view) < FROM_ZOOM) return taken;

  // WebKit's own pixels are read-only.
  int width = cairo_image_surface_get_width(taken), height = cairo_image_surface_get_height(taken);
  cairo_surface_t *moved = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  for (int y = 0; y < height; y++) {
    int from = y < SHIFT ? 0 : y - SHIFT;
    memcpy(cairo_image_surface_get_data(moved) + y * cairo_image_surface_get_stride(moved),
           cairo_image_surface_get_data(taken) + from * cairo_image_surface_get_stride(taken), 4 * width);
  }
  cairo_surface_mark_dirty(moved);
  cairo_surface_destroy(taken);
  return moved;
}
