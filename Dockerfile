FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src

RUN useradd --create-home --uid 1000 carrom && install -d -o carrom -g carrom -m 700 /data
USER carrom
WORKDIR /home/carrom

# The cache stays writable, since numba compiles again on another kind of processor.
ENV CARROM_DATA_DIR=/data NUMBA_CACHE_DIR=/home/carrom/.cache/numba
RUN python -m carrom_site.kernels

EXPOSE 8000
CMD ["carrom", "serve", "--host", "0.0.0.0"]
