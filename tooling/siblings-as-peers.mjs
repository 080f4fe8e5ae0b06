// pnpm's hook for tarballs that are installed side by side. A package manager looks for a dependency in the registry,
// where ours are not. An optional peer is never fetched, and is the one copy that the project itself has installed.

function beforePacking(manifest) {
  const dependencies = Object.entries(manifest.dependencies ?? {});
  const siblings = dependencies.filter(([name]) => name.startsWith("@openstbench/"));
  if (siblings.length === 0) return manifest;
  return {
    ...manifest,
    dependencies: Object.fromEntries(dependencies.filter((each) => !siblings.includes(each))),
    peerDependencies: { ...manifest.peerDependencies, ...Object.fromEntries(siblings) },
    peerDependenciesMeta: {
      ...manifest.peerDependenciesMeta,
      ...Object.fromEntries(siblings.map(([name]) => [name, { optional: true }])),
    },
  };
}

export const hooks = { beforePacking };
