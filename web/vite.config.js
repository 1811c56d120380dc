export default {
  base: "./", // it may be served under any path
  build: {
    outDir: "../adapters/web/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: URLs
    chunkSizeWarningLimit: 700,
    license: { fileName: "licenses.txt" },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  worker: { format: "es" },
};
