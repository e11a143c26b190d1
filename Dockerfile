FROM python:3.13-slim

RUN useradd --create-home --uid 10001 kibitz \
    && install --directory --owner kibitz --group kibitz /data

COPY . /src
RUN python -m venv /opt/kibitz \
    && /opt/kibitz/bin/pip install --no-cache-dir --constraint /src/requirements.lock "/src[postgres]"

ENV PATH=/opt/kibitz/bin:$PATH KIBITZ_DATABASE=/data/kibitz.db
USER kibitz
WORKDIR /data
VOLUME /data
ENTRYPOINT ["kibitz"]
CMD ["run"]
