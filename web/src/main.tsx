import { render } from "preact";
import "./shell/styles/index.css";
import { aether } from "./aether";
import { App } from "./shell/App";

render(<App games={[aether]} />, document.body);
