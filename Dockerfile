# One image for both roles: `docker run IMAGE web` and `docker run IMAGE worker`.
# Any Debian-like base with Python 3.11 or later will do.
ARG BASE_IMAGE=python:3.11-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
# py-rattler only fetches a Redis for `treering serve`, and a deployment brings its own.
RUN python3 -m venv /opt/treering \
    && /opt/treering/bin/pip install --no-cache-dir --constraint constraints.txt . \
    && /opt/treering/bin/pip uninstall --yes py-rattler setuptools pip

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --user-group --no-create-home --no-log-init --shell /usr/sbin/nologin treering
COPY --from=build /opt/treering /opt/treering
ENV PATH=/opt/treering/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TREERING_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-P", "-m", "cli.launcher.health_check"]
ENTRYPOINT ["treering"]
CMD ["web"]
