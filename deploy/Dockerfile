# From the repository's root: docker build -f deploy/Dockerfile -t riposte .
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY deploy/install-packages deploy/
RUN deploy/install-packages server
COPY . .
RUN cmake --preset release -DRIPOSTE_VIEWER=OFF -DRIPOSTE_TOOLS=OFF -DRIPOSTE_TESTS=OFF \
    && cmake --build build --target riposte_cli riposte-bots \
    && cmake --install build --component server --prefix /staged --strip \
    && cmake --install build --component bots --prefix /staged --strip

FROM ${BASE}
# The server loads libcurl, libmicrohttpd and libwebsockets only when it needs them: ldd shows none.
RUN apt-get update -qq \
    && apt-get install -qq --yes --no-install-recommends \
        ca-certificates curl libbullet3.24 libcjson1 libcurl4 libenet7 libmicrohttpd12 \
        libsodium23 libsqlite3-0 libuv1 libwebsockets17 libzstd1 zlib1g \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin riposte \
    && install -d -o riposte -g riposte -m 0750 /data
COPY --from=build /staged /usr/local

# Without a key or RIPOSTE_OPEN, the server refuses to start on this address.
ENV RIPOSTE_LISTEN=0.0.0.0:7777 \
    RIPOSTE_ADMIN=0.0.0.0:7780 \
    RIPOSTE_DATA=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/udp 7780/tcp
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${RIPOSTE_ADMIN##*:}/healthz"
ENTRYPOINT ["riposte"]
CMD ["serve"]
