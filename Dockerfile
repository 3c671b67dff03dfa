FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/rollbook \
    && /opt/rollbook/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
# Redis is for the embedded store, which runs unless ROLLBOOK_REDIS is set.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home rollbook \
    && install --directory --owner rollbook --mode 700 /data
COPY --from=build /opt/rollbook /opt/rollbook
ENV PATH=/opt/rollbook/bin:$PATH ROLLBOOK_HOST=0.0.0.0 ROLLBOOK_PORT=8765 ROLLBOOK_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['ROLLBOOK_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["rollbook", "serve"]
