import "@xyflow/react/dist/base.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/talk.css";
import "./styles/graph.css";
import "./styles/document.css";

import { createRoot } from "react-dom/client";
import { App } from "./App";
import { applyTheme, storedTheme } from "./shell/theme";
import { Store } from "./state/store";

applyTheme(storedTheme());
const store = new Store();
void store.run();
// Another link pasted into this tab changes only the fragment.
addEventListener("hashchange", () => location.hash && location.reload());
createRoot(document.getElementById("root")!).render(<App store={store} />);
