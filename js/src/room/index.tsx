import { widget } from "../shell";
import { Room } from "./view";

export default widget(Room);
