# The operator server. Build from the repository's root: docker build -f deploy/Dockerfile .
FROM rust:1.95-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    libwebkit2gtk-4.1-dev libgtk-3-dev libxdo-dev libdbus-1-dev libssl-dev libsqlite3-dev
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# The server opens no window, but it is one program with the browser, and so is linked to its libraries.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libwebkit2gtk-4.1-0 libsqlite3-0 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/privis /usr/local/bin/privis
USER 65534:65534
EXPOSE 3201
ENTRYPOINT ["privis"]
CMD ["serve", "--host", "0.0.0.0"]
