import { widget } from "../shell";
import { withClass } from "../stage/corner";
import { Prediction } from "./view";

export default widget(withClass(Prediction));
