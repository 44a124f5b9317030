import { render } from "preact";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/overlays.css";
import { App } from "./shell/app.js";
import { watchProject } from "./shell/project.js";

watchProject();
render(<App />, document.getElementById("app") as HTMLElement);
