import { widget } from "../shell";
import { Prediction } from "./view";

export default widget(Prediction);
