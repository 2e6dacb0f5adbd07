# docs/cafe.md says how to run it.
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/kumakuku && /opt/kumakuku/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=build /opt/kumakuku /opt/kumakuku
RUN useradd --uid 8021 kumakuku && install -d -o kumakuku -g kumakuku -m 700 /data
ENV PATH=/opt/kumakuku/bin:$PATH KUMAKUKU_DATA=/data KUMAKUKU_NO_BROWSER=yes
USER 8021
VOLUME /data
EXPOSE 8021
ENTRYPOINT ["companion"]
