# A server for the built-in games. docs/server.md says how to run it.
FROM python:3.13 AS build
COPY . /source
RUN python -m venv /venv && /venv/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.13-slim
COPY --from=build /venv /venv
RUN useradd --system cardecs && install -d -o cardecs /data
USER cardecs
ENV CARDECS_HOME=/data
VOLUME /data
EXPOSE 8052
HEALTHCHECK CMD ["/venv/bin/python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8052/health')"]
ENTRYPOINT ["/venv/bin/cardecs", "serve", "--host", "0.0.0.0"]
