# From the repository's root: docker build -f deploy/Dockerfile -t parcellus .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY client client
COPY engine engine
COPY migrations migrations
COPY service service
RUN python -m venv /opt/parcellus \
    && /opt/parcellus/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home parcellus && install -d -o parcellus -m 700 /data
COPY --from=build /opt/parcellus /opt/parcellus
ENV PATH=/opt/parcellus/bin:$PATH PARCELLUS_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["parcellus-server"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
