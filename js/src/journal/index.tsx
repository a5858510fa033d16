import type { InitializeProps } from "@anywidget/types";
import type { Traits } from "../connection";
import { widget } from "../shell";
import { mirrorFiles } from "./storage";
import { Journal } from "./view";

export default {
  ...widget(Journal),
  initialize: ({ model }: InitializeProps<Traits>) => mirrorFiles(model),
};
