ARG BASE=node:24-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json tsconfig.build.json ./
COPY data data
COPY scripts scripts
COPY src src
# Type declarations are most of the SDKs' size, and only the build reads them.
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && find node_modules dist -type d -name dist-types -prune -exec rm -r {} + \
  && find node_modules dist -type f -name '*.d.*ts' -delete

FROM ${BASE}
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/data/aso data/aso
COPY package.json LICENSE ./
# Left alone, V8 lets its heap grow far beyond what is live.
ENV NODE_ENV=production NODE_OPTIONS="--max-old-space-size=320 --max-semi-space-size=4"
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080 8081
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["run"]
