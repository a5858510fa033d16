import { widget } from "../shell";
import { withClass } from "../stage/panel";
import { Prediction } from "./view";

export default widget(withClass(Prediction));
