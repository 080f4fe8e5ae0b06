// Written by tooling/unbuilt.js. The build replaces it.
throw new Error("openstbench was not built, because it was installed or packed with scripts ignored, or not by npm. Uninstall it, and repeat the npm command with --ignore-scripts=false. In a clone, use the README's command.");
