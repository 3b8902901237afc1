# The full image has the compiler that the SQLite driver needs where its prebuilt binary is out of reach.
FROM node:24-bookworm AS build
WORKDIR /app
ENV npm_config_nodedir=/usr/local ONNXRUNTIME_NODE_INSTALL=skip
COPY . .
# `npm ci` also builds dist/. The meaning model's runtime is optional in the package, and the image keeps it.
RUN npm ci --include=dev --no-audit --no-fund \
  && mkdir /kept && mv node_modules/onnxruntime-* /kept \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -r /kept/onnxruntime-node/bin/*/darwin /kept/onnxruntime-node/bin/*/win32 && mv /kept/* node_modules
# Where the model hub is out of reach, the image goes by words alone, and `guichet doctor` says so.
RUN mkdir cache && (GUICHET_CACHE=/app/cache node dist/cli/main.js pull || true)

FROM node:24-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/demo /app/demo
COPY --from=build /app/scenarios /app/scenarios
COPY --from=build /app/examples /app/examples
COPY --from=build /app/wordpress /app/wordpress
COPY --from=build /app/cache /app/cache
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/cli/main.js /usr/local/bin/guichet && install -d -o node -g node /shop

# The image's user `node`, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
# guichet.yaml, the help pages, and guichet.db unless GUICHET_DB says otherwise.
WORKDIR /shop
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 GUICHET_CACHE=/app/cache
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["guichet"]
CMD ["serve"]
