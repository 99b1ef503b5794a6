FROM node:22-trixie AS build
WORKDIR /app
# Skip onnxruntime-node's CUDA download, and compile addons against the image's own headers.
ENV ONNXRUNTIME_NODE_INSTALL=skip npm_config_nodedir=/usr/local
COPY package.json package-lock.json ./
COPY scripts/prepare.js scripts/trim-onnx-runtime.js scripts/
RUN npm ci --no-audit --no-fund && node scripts/trim-onnx-runtime.js --own
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --no-audit --no-fund
# hnswlib-node is optional, so npm would pass over a failed compilation in silence.
RUN node -e "require('hnswlib-node')"

FROM node:22-trixie-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends libcurl4t64 \
  && rm -rf /var/lib/apt/lists/*
COPY --from=mongo:8.0-noble /usr/bin/mongod /usr/local/bin/mongod
# The version call fails the build if a library is missing.
RUN mongod --version && install -d -o node -g node -m 700 /data /cache

WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/seeds seeds
COPY --from=build /app/dist dist

ENV NODE_ENV=production HOST=0.0.0.0 PORT=4747 MIEN_HOME=/data MIEN_CACHE=/cache
USER node
VOLUME /data /cache
EXPOSE 4747
# The first start downloads the embedding model.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((response) => process.exit(response.ok ? 0 : 1))"]
CMD ["node", "dist/mien.cjs", "serve"]
