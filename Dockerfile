FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/groupdesk \
 && /opt/groupdesk/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home groupdesk \
 && install --directory --owner groupdesk --group groupdesk --mode 700 /data
COPY --from=build /opt/groupdesk /opt/groupdesk
ENV PATH=/opt/groupdesk/bin:$PATH GROUPDESK_DATA_DIR=/data PYTHONUNBUFFERED=1
USER groupdesk
WORKDIR /home/groupdesk
VOLUME /data
EXPOSE 8000
CMD ["groupdesk", "serve", "--host", "0.0.0.0"]
