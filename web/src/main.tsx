import { render } from "preact";
import "./shell/styles/index.css";
import { aether } from "./aether";
import { App } from "./shell/App";
import { topogo } from "./topogo";

render(<App games={[aether, topogo]} />, document.body);
