import { render } from "preact";
import "./shell/base.css";

render(<h1>topogames</h1>, document.body);
