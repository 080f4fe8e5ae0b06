// turbo's command line, with a pnpm that it can start.
import "./native-pnpm.js";
import "turbo/bin/turbo";
