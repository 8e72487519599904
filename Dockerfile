# One image for the API, the workers and the chat. It holds no Temporal: set TEMPORAL_ADDRESS.
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm run build && npm prune --omit=dev

FROM node:24-bookworm-slim
# Temporal's worker takes its TLS roots from the system. A new volume takes its owner from the folder under it.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data /sources \
  && ln -s /app/bin/pxeval.js /usr/local/bin/pxeval
# Without the lockfile, the launcher takes this for an installed package and builds nothing.
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/bin /app/bin
COPY --from=build /app/docker /app/docker
COPY --from=build /app/examples /app/examples
COPY --from=build /app/dist /app/dist

ENV NODE_ENV=production PXCHAT_HOME=/data PXCHAT_DATA_SOURCES_DIR=/sources
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000 3001
ENTRYPOINT ["pxeval"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000", "--no-worker", "--no-chat"]
