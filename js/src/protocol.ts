// Written by generate_types.py from Python's TypedDicts. Change those, and run `npm run types`.
import type { Node } from "./nodes";

/** A click on a cap or on a button. */
export interface ActMessage {
  type: "act";
  action: string;
  revision: number;
}

/** The bot has waited long enough. */
export interface BotMessage {
  type: "bot";
  revision: number;
}

export interface GotoMessage {
  type: "goto";
  step: number;
}

/** Back or forward, as far as the game goes. */
export interface StepMessage {
  type: "step";
  by: number;
}

/** To a step of another line, or to its end. */
export interface FollowMessage {
  type: "follow";
  line: number;
  step: number | null;
}

export interface DeleteLineMessage {
  type: "delete_line";
  line: number;
  revision: number;
}

/** Suppose that a cap shows a number. An empty slot supposes nothing. */
export interface WhatIfMessage {
  type: "what_if";
  slot: string;
  value: number;
}

export interface SetMessage {
  type: "set";
  show_odds?: boolean;
  memory?: number | null;
  as_percent?: boolean;
  xray?: boolean;
  coach?: boolean;
  paused?: boolean;
  pace?: number;
}

/** `kind` is "person", a bot's level, or the seat of a bot from a cell. */
export interface SetupSeat {
  kind: string;
  name: string;
}

export interface StartMessage {
  type: "start";
  seats: Array<SetupSeat>;
  rounds: number;
  fair: boolean;
}

export interface OpenMessage {
  type: "open";
  name: string;
  base64: string;
}

export interface SaveMessage {
  type: "save";
}

/** Turn to a page of how to play, or close it. */
export interface GuideMessage {
  type: "guide";
  page: number | null;
}

/** Ask for the reason of a chance. The same again puts it away. */
export interface WhyMessage {
  type: "why";
  slot: string;
  about: "tile" | "space" | "yellow" | "chip";
  value: number;
}

export interface PinMessage {
  type: "pin";
  key: string;
  pinned: boolean;
}

/** Open the test of skill, or close it. With no `seat`, it opens on the first person who lifted. */
export interface SkillMessage {
  type: "skill";
  open: boolean;
  seat?: number;
}

export type BoardMessage = ActMessage | BotMessage | GotoMessage | StepMessage | FollowMessage | DeleteLineMessage | WhatIfMessage | SetMessage | StartMessage | OpenMessage | SaveMessage | GuideMessage | WhyMessage | PinMessage | SkillMessage;

export interface BoardWords {
  show_odds: string;
  xray: string;
  coach: string;
  watch: string;
  memory: string;
  as_percent: string;
  pin: string;
  fair_game: string;
  unfair_game: string;
  back: string;
  forward: string;
  timeline: string;
  moves: string;
  pause: string;
  resume: string;
  pace: string;
  new_game: string;
  last_game: string;
  save: string;
  guide: string;
  close: string;
  why: string;
  pick_a_question: string;
  lines: string;
  no_lines: string;
  delete_line: string;
  delete_sure: string;
  what_if: string;
  what_if_help: string;
  study: string;
}

export interface BoardSettings {
  show_odds: boolean;
  memory: number | null;
  as_percent: boolean;
  xray: boolean;
  coach: boolean;
  paused: boolean;
  pace: number;
  locked: boolean;
}

/** Something pinned beside the tabletop, under a tab of its own. */
export interface BoardPanel {
  key: string;
  title: string;
  content: Node;
}

export interface MemoryChoice {
  value: number | null;
  label: string;
}

export interface PaceChoice {
  value: number;
  label: string;
}

export interface SetupWords {
  title: string;
  name: string;
  add: string;
  remove: string;
  rounds: string;
  with_odds: string;
  fair: string;
  start: string;
  open: string;
  cancel: string;
  too_large: string;
}

export interface SeatChoice {
  value: string;
  label: string;
}

/** `seatNames` are what people are called if they give no name. */
export interface SetupScene {
  seats: Array<SetupSeat>;
  choices: Array<SeatChoice>;
  seatNames: Array<string>;
  longestName: number;
  rounds: number;
  mostRounds: number;
  isFair: boolean;
  mayChooseOdds: boolean;
  mostBytes: number;
  words: SetupWords;
}

export interface BoardReason {
  slot: string;
  about: "tile" | "space" | "yellow" | "chip";
  value: number;
  words: string;
}

export interface ReadyQuestion {
  key: string;
  label: string;
  pinned: boolean;
}

export interface SkillPlayer {
  seat: number;
  name: string;
}

/** The test of skill for one `seat`. The `players` are those who lifted a cap. */
export interface SkillScene {
  players: Array<SkillPlayer>;
  seat: number;
  words: Node;
  chart: Node;
}

/** `revision` goes up whenever the game changes. A click carries the one that it was made on. */
export interface BoardScene {
  tabletop: Node;
  round: string;
  said: string;
  prompt: string;
  buttons: Array<ActionButton>;
  players: Array<PlayerCard>;
  odds: OddsTable | null;
  landings: Record<string, LandingPreview>;
  landingMarks: Array<Node>;
  ending: Node | null;
  sound: string;
  motion: Motion | null;
  prelude: Frame | null;
  botDue: boolean;
  hasBots: boolean;
  timeline: TimelineStrip;
  lines: Array<ListedLine>;
  revision: number;
  panels: Array<BoardPanel>;
  ready: Array<ReadyQuestion>;
  hiddenNote: string;
  reason: BoardReason | null;
  guide: GuidePage | null;
  skill: SkillScene | null;
  skillTitle: string;
  setup: SetupScene | null;
  canStudy: boolean;
  supposed: boolean;
  hasLastGame: boolean;
  wasPlayed: boolean;
  settings: BoardSettings;
  memories: Array<MemoryChoice>;
  paces: Array<PaceChoice>;
  words: BoardWords;
}

export interface DeskWords {
  title: string;
  which_class: string;
  new_class: string;
  which_lesson: string;
  runs_it: string;
  start: string;
  opening: string;
  guide: string;
  sheets: string;
  key: string;
  hand_out: string;
  copy: string;
  test_title: string;
  which_topics: string;
  problems: string;
  usual_length: string;
  paper: string;
  test_start: string;
  test_sheets: string;
  test_key: string;
  test_busy: string;
  test_help: string;
}

export interface DeskChoice {
  value: string;
  label: string;
  about: string;
}

export interface Resumable {
  label: string;
  className: string;
  lesson: string;
}

/** `done` says what the last button did, and `link` is a notebook that it made. */
export interface DeskHome {
  classes: Array<DeskChoice>;
  lessons: Array<DeskChoice>;
  topics: Array<DeskChoice>;
  mostProblems: number;
  mostPapers: number;
  resumable: Resumable | null;
  languages: Array<PhoneLanguage>;
  longestName: number;
  notices: Array<string>;
  done: string;
  link: string;
  words: DeskWords;
}

/** With no `home`, the room's scene is beside these. */
export interface DeskScene {
  home: DeskHome | null;
  leave: string;
}

/** For a test, `lesson` has what is ticked, any length, and its paper: "test:1,venn:6:1". */
export interface ToolMessage {
  type: "tool";
  tool: "start" | "guide" | "sheets" | "key" | "hand_out" | "copy";
  className: string;
  lesson: string;
}

/** Back to the desk, in this language. */
export interface HomeMessage {
  type: "home";
  lang: string;
}

export type DeskMessage = ToolMessage | HomeMessage | Command | TabMessage | LockMessage | AddressMessage | StudentMessage | DecisionMessage | MoveMessage | WhichClassMessage | ClassMessage | TurnMessage | JumpMessage | SwitchMessage | PaceMessage | QuickMessage | QuoteMessage | WorkMessage;

export interface BatchButton {
  count: number;
  label: string;
}

export interface MenuOption {
  value: string;
  label: string;
}

export interface ExperimentMenu {
  name: "chart" | "size" | "level";
  label: string;
  value: string;
  options: Array<MenuOption>;
}

export interface ChooseMessage {
  type: "choose";
  name: "chart" | "size" | "level";
  value: string;
}

export interface RunMessage {
  type: "run";
  count: number;
}

export interface RestartMessage {
  type: "restart";
}

/** A set of real trials. The same `entry` again corrects it, or with 0 trials removes it. */
export interface RealMessage {
  type: "real";
  entry: string;
  hits: number;
  trials: number;
}

export type ExperimentMessage = RunMessage | RestartMessage | ChooseMessage | RealMessage;

/** One trial's apparatus, whose moves take a `beat` each and `seconds` in all.

Meanwhile the result is still `before`, and the chart's line is drawn as far as `reach`, from 0 to 1.
One that `waits` has cups for the student to lift. */
export interface TrialShown {
  picture: Node;
  beat: number;
  seconds: number;
  waits: boolean;
  before: string;
  reach: number;
}

export interface RealWords {
  heading: string;
  hits: string;
  trials: string;
  add: string;
  save: string;
  correct: string;
  take_back: string;
  cancel: string;
}

export interface RealEntry {
  entry: string;
  hits: number;
  trials: number;
  label: string;
}

export interface RealForm {
  words: RealWords;
  entries: Array<RealEntry>;
}

/** `band` says whether the result is a likely one, and `latest` is the last trial in words.

The view rests on the last of `shown`. It plays them all when `run` changes, unless that is empty. */
export interface ExperimentScene {
  title: string;
  context: string;
  batches: Array<BatchButton>;
  restart: string;
  menus: Array<ExperimentMenu>;
  chart: Node;
  narrowChart: Node;
  result: string;
  exact: string;
  band: string;
  latest: string;
  shown: Array<TrialShown>;
  run: string;
  real: RealForm | null;
  realShare: string;
}

export interface JournalWords {
  claim: string;
  someone_else: string;
  hand_in: string;
  afresh: string;
  afresh_sure: string;
  afresh_yes: string;
  afresh_no: string;
  download: string;
  copy: string;
  copied: string;
  code: string;
  how_to_hand_in: string;
  not_stored: string;
  of_the_class: string;
}

export interface HandInPanel {
  code: string;
  fileName: string;
  content: string;
  unanswered: string;
}

/** `stored` is for a browser-only kernel: the files that the view keeps in the browser's storage. */
export interface JournalScene {
  title: string;
  name: string;
  isForClass: boolean;
  choice: NameChoice | null;
  unnamed: string;
  done: number;
  total: number;
  progress: string;
  notices: Array<string>;
  handIn: HandInPanel | null;
  usesStorage: boolean;
  stored: Record<string, string>;
  words: JournalWords;
}

/** `html` is the package's own, with every user's text escaped. */
export interface ResultScene {
  html: string;
}

/** An empty name signs out. */
export interface SignInMessage {
  type: "sign_in";
  name: string;
}

export interface ClaimMessage {
  type: "claim";
}

export interface HandInMessage {
  type: "hand_in";
}

export interface AfreshMessage {
  type: "afresh";
}

/** What the browser's storage holds: at the start, and whenever another tab writes. */
export interface StoredMessage {
  type: "stored";
  files: Record<string, string>;
}

export type JournalMessage = SignInMessage | ClaimMessage | HandInMessage | AfreshMessage | StoredMessage;

export interface EndingRow {
  screen: number;
  question: Node | string;
  mark: "right" | "mended" | "wrong" | "skipped" | "waiting" | "open";
  said: string;
}

export interface LessonEnding {
  summary: string;
  rows: Array<EndingRow>;
}

/** `text` and `picture` are HTML from the lesson. `activity` is the scene of a view of this `kind`. */
export interface ScreenScene {
  index: number;
  kind: "text" | "picture" | "question" | "verdict" | "experiment" | "board" | "design" | "ending";
  heading: string;
  text: string;
  picture: string;
  note: string;
  activity: unknown;
  ending: LessonEnding | null;
}

export interface StepChoice {
  screen: number;
  label: string;
}

/** `back` and `next` are screens. `reached` are those that can be gone to at once. */
export interface Steps {
  at: number;
  back: number | null;
  next: number | null;
  backLabel: string;
  nextLabel: string;
  skips: boolean;
  unlocked: string;
  share: number;
  screens: string;
  reached: Array<StepChoice>;
}

export interface GoMessage {
  type: "go";
  screen: number;
}

/** `message` is for the activity on that screen. */
export interface WorkMessage {
  type: "work";
  screen: number;
  message: Record<string, unknown>;
}

export type WalkMessage = GoMessage | WorkMessage;

export type LessonMessage = GoMessage | WorkMessage | SignInMessage | ClaimMessage | HandInMessage | AfreshMessage | StoredMessage;

/** There is no screen until a name is chosen. */
export interface LessonScene {
  title: string;
  name: string;
  isForClass: boolean;
  choice: NameChoice | null;
  unnamed: string;
  done: number;
  total: number;
  progress: string;
  notices: Array<string>;
  handIn: HandInPanel | null;
  usesStorage: boolean;
  stored: Record<string, string>;
  words: JournalWords;
  lessonTitle: string;
  screen: ScreenScene | null;
  steps: Steps | null;
}

export interface ClassesWords {
  class_name: string;
  new_class: string;
  make: string;
  more: string;
  rename: string;
  save: string;
  archive: string;
  bring_back: string;
  archived: string;
  delete: string;
  confirm_delete: string;
  yes_delete: string;
  cancel: string;
  open_file: string;
  too_large: string;
  show_students: string;
  paste_names: string;
  read_names: string;
  choose_list: string;
  student_name: string;
  remove: string;
  list_too_large: string;
}

/** `about` has the number of its students, or why it cannot be read. */
export interface ClassRow {
  name: string;
  about: string;
  isChosen: boolean;
  isArchived: boolean;
}

export interface StudentsScene {
  names: Array<string>;
  preview: PreviewScene | null;
  notice: string;
}

/** `students` are the chosen class's, once they are asked for. `kept` says where the records are. */
export interface ClassesScene {
  rows: Array<ClassRow>;
  students: StudentsScene | null;
  notices: Array<string>;
  kept: string;
  longestName: number;
  mostBytes: number;
  words: ClassesWords;
}

/** `name` is a student's or a file's. `value` is the new name, the pasted text, or the file in base64. */
export interface StudentsRequest {
  type: "paste" | "file" | "rename" | "remove";
  name: string;
  value: string;
}

/** `to` is the new name, or the file to open in base64. "students" opens them, and does any `request`. */
export interface ClassMessage {
  type: "class";
  action: "choose" | "make" | "rename" | "archive" | "bring_back" | "delete" | "save" | "open" | "students" | "hide_students";
  name: string;
  to?: string;
  request?: StudentsRequest | PreviewMessage;
}

export interface MarksWords {
  add: string;
  names: string;
  download: string;
  lesson: string;
  student: string;
  total: string;
  whole_class: string;
  all_questions: string;
  choose: string;
  not_matched: string;
  classes: string;
  excel: string;
  pages: string;
  page: string;
  all_lessons: string;
  whole_term: string;
  forecasts: string;
  behind: string;
  counts: string;
  uncounted: string;
  changed: string;
  comment: string;
  save: string;
  saved: string;
  new_name: string;
  rename: string;
  mark: string;
  move_all: string;
  move_one: string;
  take_out: string;
  undo: string;
  cancel: string;
  choose_class: string;
  came_back: string;
  additions: string;
  take_addition_out: string;
  put_back: string;
  in_place_of: string;
  has_work: string;
  move_anyway: string;
}

/** `share` is the part of the class that got it right, from 0 to 1. In the term, it is a lesson. */
export interface MarksColumn {
  id: string;
  number: string;
  question: string;
  right: string;
  share: number;
  counts: boolean;
}

/** `marks` has a key of the scene's `legend` for each column. In the term, `texts` has each one's score.

`changed` are the columns in which the teacher gave the mark. */
export interface MarksRow {
  name: string;
  short: string;
  marks: Array<string>;
  texts: Array<string>;
  changed: Array<number>;
  right: string;
  forecast: string;
  isStray: boolean;
  isBehind: boolean;
}

/** `own` is the mark that the answer earns, and `override` is the teacher's, or empty. */
export interface MarksAnswer {
  question: string;
  own: string;
  override: string;
  canMove: boolean;
}

/** `mark` is a key of the scene's `legend`, or empty. */
export interface MarksLine {
  mark: string;
  lead: string;
  text: string;
  notes: Array<string>;
  answer?: MarksAnswer;
}

export interface MarksSection {
  heading: string;
  lines: Array<MarksLine>;
}

/** The question or the student that is chosen. Only a student whose name is shown has a `comment`. */
export interface MarksDetail {
  kind: string;
  id: string;
  title: string;
  summary: string;
  sections: Array<MarksSection>;
  comment?: string;
  canRename?: boolean;
}

/** A name that is not on the roster. `offer` words the `suggestion`, and is empty if there is none. */
export interface MarksStray {
  name: string;
  lesson: string;
  where: string;
  matched: string;
  suggestion: string;
  offer: string;
}

export interface MarksLesson {
  title: string;
  name: string;
}

export interface MarksMove {
  id: string;
  text: string;
}

/** With no `lesson`, it shows the whole term. */
export interface MarksGrid {
  lesson: string | null;
  lessons: Array<MarksLesson>;
  title: string;
  summary: string;
  columns: Array<MarksColumn>;
  rows: Array<MarksRow>;
  legend: Record<string, string>;
  detail: MarksDetail | null;
  missing: string;
  problemsHeading: string;
  problems: Array<string>;
  straysHeading: string;
  strays: Array<MarksStray>;
  matchChoices: Array<string>;
  moves: Array<MarksMove>;
}

/** Asks whether the work on view is to go into the class that was chosen. */
export interface MarksOffer {
  question: string;
  put: string;
  open: string;
}

export interface MarksAddition {
  id: string;
  text: string;
  isOut: boolean;
}

/** `added` tells of the latest hand-ins to join a class. `classes` is there while that list is open.

`cameBack` says that work which was pasted in an earlier run is counted. */
export interface MarksClass {
  className: string;
  isLive: boolean;
  hasClasses: boolean;
  classes: ClassesScene | null;
  offer: MarksOffer | null;
  added: string;
  additions: Array<MarksAddition>;
  canTakeBack: boolean;
  cameBack: boolean;
  inbox: InboxScene;
}

export interface MarksScene {
  lesson: string | null;
  lessons: Array<MarksLesson>;
  title: string;
  summary: string;
  columns: Array<MarksColumn>;
  rows: Array<MarksRow>;
  legend: Record<string, string>;
  detail: MarksDetail | null;
  missing: string;
  problemsHeading: string;
  problems: Array<string>;
  straysHeading: string;
  strays: Array<MarksStray>;
  matchChoices: Array<string>;
  moves: Array<MarksMove>;
  className: string;
  isLive: boolean;
  hasClasses: boolean;
  classes: ClassesScene | null;
  offer: MarksOffer | null;
  added: string;
  additions: Array<MarksAddition>;
  canTakeBack: boolean;
  cameBack: boolean;
  inbox: InboxScene;
  longestComment: number;
  showNames: boolean;
  words: MarksWords;
}

export interface MarksChooseMessage {
  type: "choose";
  kind: "question" | "student" | "nothing";
  which: string;
}

/** With no `title`, the whole term. `student` is a row to choose there, by the name that it has here. */
export interface MarksLessonMessage {
  type: "lesson";
  title: string | null;
  student?: string;
}

/** An empty `to` undoes the match. */
export interface MarksMatchMessage {
  type: "match";
  name: string;
  to: string;
  lesson?: string;
}

export interface MarksShowMessage {
  type: "names" | "classes";
  show: boolean;
}

/** Left out, it is a CSV. `pages` are everybody's, and `page` is the chosen student's. */
export interface MarksDownloadMessage {
  type: "download";
  what?: "csv" | "excel" | "pages" | "page";
}

/** `to` is her new mark, comment or name, or who gets her work. Empty, it is none, or nobody.

With an empty `question`, a move is of all her work in the lesson. */
export interface MarksStudentMessage {
  type: "mark" | "comment" | "rename" | "move";
  lesson: string | null;
  student: string;
  question: string;
  to: string;
}

export interface MarksCountsMessage {
  type: "counts";
  question: string;
  counts: boolean;
}

export interface MarksUndoMessage {
  type: "undo";
  move: string;
}

export interface MarksAdditionMessage {
  type: "addition";
  addition: string;
  isOut: boolean;
}

/** `put` and `open` answer the offer. `take_back` is for what was `added`. */
export interface MarksPlainMessage {
  type: "refresh" | "put" | "open" | "take_back";
}

export type MarksMessage = PasteMessage | FilesMessage | ForgetFilesMessage | PreviewMessage | EarlierMessage | ClassMessage | MarksChooseMessage | MarksLessonMessage | MarksMatchMessage | MarksShowMessage | MarksDownloadMessage | MarksStudentMessage | MarksCountsMessage | MarksUndoMessage | MarksAdditionMessage | MarksPlainMessage;

export interface PreviewWords {
  check: string;
  sheet: string;
  headings: string;
  row: string;
  reads_as: string;
  names: string;
  answers: string;
  join: string;
  leave: string;
}

export interface PreviewOption {
  value: string;
  label: string;
  isChosen: boolean;
}

/** `hasAnswers` is None in a class list. */
export interface PreviewColumn {
  at: number;
  heading: string;
  hasNames: boolean;
  hasAnswers: boolean | null;
}

export interface PreviewRow {
  number: number;
  counts: boolean;
  readsAs: string;
  cells: Array<string>;
}

/** `key` tells this table from any other. `use` is the label of the button that confirms it. */
export interface PreviewScene {
  key: string;
  title: string;
  doubt: string;
  sheets: Array<PreviewOption>;
  headings: Array<PreviewOption>;
  joins: Array<PreviewOption>;
  columns: Array<PreviewColumn>;
  rows: Array<PreviewRow>;
  moreRows: string;
  use: string;
  canUse: boolean;
  words: PreviewWords;
}

/** `value` is an option's, a column's place or a row's number. `on` says whether that one counts. */
export interface PreviewMessage {
  type: "preview";
  key: string;
  action: "sheet" | "heading" | "join" | "names" | "answers" | "row" | "use" | "leave" | "open";
  value: string;
  on: boolean;
}

export interface InboxWords {
  choose_files: string;
  forget_files: string;
  too_large: string;
  unreadable_file: string;
  covered: string;
  uncover: string;
  change: string;
  which_class: string;
  same: string;
  another: string;
  go_back: string;
  start_another: string;
}

/** A table that has been dealt with, or work that was put aside. */
export interface InboxLine {
  key: string;
  text: string;
}

/** While names are hidden `text` is None, and `files` only counts the files that were chosen.

`covered` is then the key of the table that awaits the teacher, until she asks for its `preview`. */
export interface InboxScene {
  label: string;
  text: string | null;
  files: string;
  asksWhichClass: boolean;
  canPutAside: boolean;
  preview: PreviewScene | null;
  covered: string;
  tables: Array<InboxLine>;
  aside: Array<InboxLine>;
  mostBytes: number;
  words: InboxWords;
}

/** All that the box holds, or more to add to it. */
export interface PasteMessage {
  type: "paste" | "add";
  text: string;
}

export interface ChosenFile {
  name: string;
  base64: string;
}

export interface FilesMessage {
  type: "files";
  files: Array<ChosenFile>;
}

/** Take out the files that were chosen. */
export interface ForgetFilesMessage {
  type: "forget";
}

/** Whose class the new work is. Or all is put `aside`, or the work with this `key` is brought `back`. */
export interface EarlierMessage {
  type: "earlier";
  action: "same" | "another" | "aside" | "back";
  key: string;
}

export type InboxMessage = PasteMessage | FilesMessage | ForgetFilesMessage | PreviewMessage | EarlierMessage;

export interface PoolWords {
  download: string;
  names: string;
  show_exact: string;
  show_right: string;
  topic: string;
}

export interface TopicChoice {
  label: string;
  shown: boolean;
}

/** What is hidden is not sent.

`showRight` is None where nobody is right or wrong. `leftOut` counts the `problems` in words. */
export interface PoolScene {
  inbox: InboxScene;
  topics: Array<TopicChoice>;
  showNames: boolean;
  showExact: boolean;
  showRight: boolean | null;
  picture: Node;
  narrowPicture: Node;
  leftOut: string;
  problems: Array<string>;
  doubts: Array<string>;
  canDownload: boolean;
  words: PoolWords;
}

/** Show or hide the names, the exact value, or who is right. */
export interface ShowMessage {
  type: "names" | "exact" | "right";
}

export interface DownloadMessage {
  type: "download";
}

export interface TopicMessage {
  type: "topic";
  index: number;
}

export type PoolMessage = PasteMessage | FilesMessage | ForgetFilesMessage | PreviewMessage | EarlierMessage | ShowMessage | DownloadMessage | TopicMessage;

export interface PredictionWords {
  guess: string;
  reason: string;
  commit: string;
  bring_back: string;
  skip: string;
  stay: string;
}

export interface LongestTexts {
  guess: number;
  reason: number;
}

/** What is typed or chosen, and not yet locked in. */
export interface Draft {
  guess: string;
  reason: string;
}

export interface PredictionChoice {
  value: string;
  label: Node | string;
  tried: boolean;
}

/** `typed` is the last try's, and `correct` is null before there is one. */
export interface PredictionBlank {
  letter: string;
  typed: string;
  correct: boolean | null;
}

/** `correct` is null while the verdict is held back. */
export interface PredictionResult {
  correct: boolean | null;
  verdict: string;
  lines: Array<Node | string>;
  why: Node | null;
}

/** `retry` is sent after a wrong try that is not the last, and `result` once no try is left. */
export interface PredictionScene {
  title: Node | string;
  context: string;
  picture: Node | null;
  blanks: Array<PredictionBlank>;
  words: PredictionWords;
  forms: string;
  choices: Array<PredictionChoice>;
  askWhy: boolean;
  longest: LongestTexts;
  draft: Draft;
  note: string;
  isKept: boolean;
  canBringBack: boolean;
  canSkip: boolean;
  retry: PredictionResult | null;
  result: PredictionResult | null;
}

/** `result` is sent only once it has been revealed. */
export interface VerdictScene {
  title: Node | string;
  note: string;
  reveal: string;
  canReveal: boolean;
  result: PredictionResult | null;
}

export interface CommitMessage {
  guess: string;
  reason: string;
  type: "commit";
}

export interface DraftMessage {
  guess: string;
  reason: string;
  type: "draft" | "bring_back";
}

export interface SkipMessage {
  type: "skip";
}

export interface VerdictMessage {
  type: "reveal";
}

export type PredictionMessage = CommitMessage | DraftMessage | SkipMessage;

export interface DeckWords {
  back: string;
  screens: string;
  pause: string;
  paused: string;
  own_pace: string;
  own_pace_help: string;
  first: string;
  last: string;
  whole_lesson: string;
  open: string;
  cancel: string;
  quick: string;
  quick_question: string;
  quick_choices: string;
  quick_answer: string;
  quick_ask: string;
  my_view: string;
  my_view_help: string;
  my_view_show: string;
  my_view_blocked: string;
  show_code: string;
  notes: string;
  up_next: string;
  reasons: string;
  quote: string;
  unquote: string;
}

export interface Quote {
  answer: string;
  reason: string;
}

/** How many students are on one screen. */
export interface Spread {
  label: string;
  count: number;
}

/** No name is in it. `stamp` goes back with a press of Next or Back. `next` is empty at the end. */
export interface DeckScene {
  title: string;
  stamp: string;
  at: number;
  end: number;
  places: Array<StepChoice>;
  next: string;
  isAtTheDoor: boolean;
  isPaused: boolean;
  corner: Array<string>;
  spread: Array<Spread>;
  quotes: Array<Quote>;
}

/** `marks` has one for each question. `trouble` says why she may be stuck. */
export interface Whereabouts {
  name: string;
  isHere: boolean;
  where: string;
  marks: Array<"right" | "mended" | "wrong" | "skipped" | "waiting" | "open">;
  trouble: string;
}

export interface Reason {
  answer: string;
  reason: string;
  key: string;
  name: string;
  question: string;
  isQuoted: boolean;
}

/** What the class must not see. It is sent only while her own window is open. `notes` is HTML. */
export interface TeacherScene {
  now: string;
  answer: Array<Node | string>;
  notes: string;
  upNext: string;
  questions: Array<string>;
  students: Array<Whereabouts>;
  reasons: Array<Reason>;
}

export interface TurnMessage {
  type: "next" | "back";
  stamp: string;
}

export interface JumpMessage {
  type: "jump";
  screen: number;
}

export interface SwitchMessage {
  type: "pause" | "my_view";
  on: boolean;
}

export interface PaceMessage {
  type: "own_pace";
  first: number;
  last: number;
}

/** `choices` has one on each line. */
export interface QuickMessage {
  type: "quick";
  question: string;
  choices: string;
  answer: string;
}

export interface QuoteMessage {
  type: "quote";
  key: string;
  on: boolean;
}

export type DeckMessage = TurnMessage | JumpMessage | SwitchMessage | PaceMessage | QuickMessage | QuoteMessage | WorkMessage;

/** A message that is sent again keeps its id. */
export interface PhoneEnvelope {
  id: string;
}

/** The first on every connection. A phone makes up its `secret` once, and keeps it. */
export interface PhoneHello {
  type: "hello";
  secret: string;
  code: string;
  lang: string;
}

export interface PhoneJoin {
  type: "join";
  name: string;
}

/** The phone is about to give another name. What it gave goes with it, unless it is `borrowed`. */
export interface PhoneNotMe {
  type: "not_me";
  borrowed: boolean;
}

/** It takes back a request to be let in, or a "not_me". */
export interface PhoneBack {
  type: "back";
}

export interface PhonePing {
  type: "ping";
}

/** What a response is to. It may arrive long after the class has moved on. */
export interface Addressed {
  activity: string;
  turn: number;
}

export interface PhoneAnswer {
  activity: string;
  turn: number;
  type: "answer";
  guess: string;
  reason: string;
}

export interface PhoneTrials {
  activity: string;
  turn: number;
  type: "trials";
  count: number;
}

/** A set of trials that she made by hand. */
export interface PhoneReal {
  activity: string;
  turn: number;
  type: "real";
  entry: string;
  hits: number;
  trials: number;
}

export interface PhoneVote {
  activity: string;
  turn: number;
  type: "vote";
  action: string;
}

export interface PhoneForecast {
  activity: string;
  turn: number;
  type: "forecast";
  percent: number;
}

export interface PhoneGo {
  activity: string;
  turn: number;
  type: "go";
  screen: number;
}

/** `message` is for her own activity on that screen of a lesson. */
export interface PhoneWork {
  activity: string;
  turn: number;
  type: "work";
  screen: number;
  message: Record<string, unknown>;
}

export type PhoneResponse = PhoneAnswer | PhoneTrials | PhoneReal | PhoneVote | PhoneForecast | PhoneGo | PhoneWork;

export type PhoneMessage = PhoneHello | PhoneJoin | PhoneNotMe | PhoneBack | PhonePing | PhoneAnswer | PhoneTrials | PhoneReal | PhoneVote | PhoneForecast | PhoneGo | PhoneWork;

/** From one of the teacher's buttons on the projector. It comes through the notebook, never the server. */
export interface Command {
  activity: string;
  turn: number;
  type: "command";
  name: string;
  value: string;
  count: number;
}

/** The board with no timeline and no settings. `pin` is what a row of the odds does when it is tapped. */
export interface SharedBoard {
  tabletop: Node;
  round: string;
  said: string;
  prompt: string;
  buttons: Array<ActionButton>;
  players: Array<PlayerCard>;
  odds: OddsTable | null;
  landings: Record<string, LandingPreview>;
  landingMarks: Array<Node>;
  ending: Node | null;
  sound: string;
  motion: Motion | null;
  prelude: Frame | null;
  revision: number;
  pin: string;
}

export interface PhoneWords {
  code: string;
  code_help: string;
  enter: string;
  name: string;
  join: string;
  pick: string;
  connecting: string;
  sending: string;
  kept: string;
  closed: string;
  elsewhere: string;
  use_here: string;
  chance: string;
  send: string;
  never: string;
  surely: string;
  honesty: string;
  pick_taken: string;
  not_me: string;
  wrong_name: string;
  wrong_name_help: string;
  borrowed: string;
  borrowed_help: string;
  back: string;
}

export interface PhoneLanguage {
  code: string;
  name: string;
}

/** What a phone is asked before it is in. `names` are free, and those in `taken` need the teacher's word.

While that is awaited, the phone shows `number`. */
export interface Door {
  asks: "code" | "name" | "teacher";
  names: Array<string>;
  taken: Array<string>;
  number: string;
  canGoBack: boolean;
}

/** `forecast` is the question to give a chance for, while one is wanted from this student. */
export interface SeatPanel {
  team: string;
  note: string;
  forecast: string;
  score: Array<string>;
}

/** `result` and `why` belong to the `question`. They are apart, since only what changes is sent. */
export interface PhoneActivity {
  note?: string;
  question?: PredictionScene | null;
  result?: PredictionResult | null;
  why?: Node | null;
  experiment?: ExperimentScene | null;
  board?: SharedBoard | null;
  seat?: SeatPanel | null;
  calibration?: Node | null;
  screen?: ScreenScene | null;
  steps?: Steps | null;
}

/** `room` tells one room from another at the same address. */
export interface PhoneScene {
  note?: string;
  question?: PredictionScene | null;
  result?: PredictionResult | null;
  why?: Node | null;
  experiment?: ExperimentScene | null;
  board?: SharedBoard | null;
  seat?: SeatPanel | null;
  calibration?: Node | null;
  screen?: ScreenScene | null;
  steps?: Steps | null;
  lang: string;
  languages: Array<PhoneLanguage>;
  words: PhoneWords;
  room: string;
  door: Door | null;
  name: string;
  activity: string;
  turn: number;
}

/** With no `error`, the message is on the teacher's disk. With `retry`, it should be sent again. */
export interface PhoneReply {
  id: string;
  error: string | null;
  retry: boolean;
}

/** It sends a `Command` with this name, value and count. `pressed` is null unless it is a switch. */
export interface StageButton {
  label: string;
  name: string;
  value: string;
  count: number;
  primary: boolean;
  pressed: boolean | null;
}

export interface HandsRow {
  value: string;
  label: Node | string;
  count: number;
  more: string;
  fewer: string;
}

/** `other` and `add` are for one more answer, and are empty where there are choices. */
export interface HandsPanel {
  help: string;
  rows: Array<HandsRow>;
  other: string;
  add: string;
}

export interface MenuChoice {
  value: string;
  label: string;
}

export interface StageMenu {
  label: string;
  value: string;
  choices: Array<MenuChoice>;
}

/** What the projector shows of an activity. `share` is the part of the class that `count` speaks of. */
export interface StageScene {
  activity: string;
  turn: number;
  title: Node | string;
  context: string;
  count: string;
  share: number | null;
  content: Array<Node>;
  board: SharedBoard | null;
  hands: HandsPanel | null;
  real: RealForm | null;
  forecast: StageMenu | null;
  buttons: Array<StageButton>;
}

/** What a prediction or an experiment gains while a room is open: a button, and then the class's stage.

`notice` says what needs the teacher at the room's own widget, which may be far away. */
export interface ClassPanel {
  notice: string;
  className: string;
  ask: string;
  stage: StageScene | null;
  joining: string;
}

/** What every widget adds to its scene for the room. */
export interface InRoom {
  room: ClassPanel | null;
}

export interface RoomWords {
  tab_join: string;
  tab_now: string;
  tab_lesson: string;
  tab_students: string;
  lock: string;
  scan: string;
  or_type: string;
  code: string;
  nobody_connects: string;
  other_addresses: string;
  nothing_yet: string;
  nobody_yet: string;
  student_name: string;
  student_seat: string;
  away: string;
  not_joined: string;
  remove: string;
  remove_help: string;
  removed: string;
  undo: string;
  add: string;
  new_student: string;
  requests_help: string;
  allow: string;
  refuse: string;
  another_class: string;
  class_name: string;
  name_class: string;
  not_now: string;
  name_it: string;
  name_it_help: string;
}

/** `others` are the computer's other addresses, and `advice` is what to try when nobody can connect. */
export interface JoinPanel {
  className: string;
  qr: Node;
  address: string;
  code: string;
  others: Array<string>;
  advice: Array<string>;
}

export interface StudentRow {
  name: string;
  isHere: boolean;
  hasJoined: boolean;
  isRemoved: boolean;
  seat: string;
}

/** A phone that shows `number` asks to be let in as `name`. `caution` is a reason to look twice.

If the phone is from `otherClass`, `move` is the button that takes the room there. */
export interface RequestRow {
  name: string;
  number: number;
  caution: string;
  otherClass: string;
  move: string;
}

/** `seats` are those of the game on the phones, if there is one. */
export interface StudentsPanel {
  rows: Array<StudentRow>;
  seats: Array<MenuChoice>;
  requests: Array<RequestRow>;
}

/** `same` is the button for the last class. It is empty once she has said that this is another. */
export interface WhichClassPanel {
  question: string;
  same: string;
  note: string;
}

/** Only the open tab's panel is sent, so no name is on the page until the teacher asks for them.

While a lesson is taught, `deck` takes the place of the "now" tab, with its `screen` and any `stage`. */
export interface RoomScene {
  tab: "join" | "now" | "students" | "class";
  isOpen: boolean;
  isEmpty: boolean;
  isLocked: boolean;
  classTab: string;
  needsName: boolean;
  which: WhichClassPanel | null;
  count: string;
  asking: string;
  notices: Array<string>;
  joining: string;
  join: JoinPanel | null;
  stage: StageScene | null;
  students: StudentsPanel | null;
  classes: ClassesScene | null;
  requests: Array<RequestRow>;
  deck: DeckScene | null;
  screen: ScreenScene | null;
  teacher: TeacherScene | null;
  words: RoomWords;
  deckWords: DeckWords;
}

export interface TabMessage {
  type: "tab";
  tab: "join" | "now" | "students" | "class";
}

export interface LockMessage {
  type: "lock";
  locked: boolean;
}

export interface AddressMessage {
  type: "address";
  address: string;
}

/** `to` is the new name, or the new seat. */
export interface StudentMessage {
  type: "add" | "rename" | "remove" | "seat";
  name: string;
  to: string;
}

export interface DecisionMessage {
  type: "decide";
  number: number;
  allow: boolean;
}

/** To the class that a phone is from. */
export interface MoveMessage {
  type: "move";
  name: string;
}

/** After "another" comes "name", or "unnamed" to leave the fresh class as it is. */
export interface WhichClassMessage {
  type: "which";
  answer: "same" | "another" | "name" | "unnamed";
  name: string;
}

export type RoomMessage = Command | TabMessage | LockMessage | AddressMessage | StudentMessage | DecisionMessage | MoveMessage | WhichClassMessage | ClassMessage | TurnMessage | JumpMessage | SwitchMessage | PaceMessage | QuickMessage | QuoteMessage | WorkMessage;

export interface Download {
  address: string;
  size: number;
}

/** Files in Pyodide's folder. `onFirstUse` has wheels by the name that imports them. */
export interface Downloads {
  interpreter: Download;
  library: Download;
  wheels: Array<Download>;
  onFirstUse: Record<string, Download>;
}

export interface PageWords {
  downloading: string;
  starting: string;
  running: string;
  downloading_more: string;
  stalled: string;
  not_downloaded: string;
  not_started: string;
  not_served: string;
  try_again: string;
  run_again: string;
  cell_failed: string;
  only_in_notebook: string;
}

/** A lesson. `cells` has the code of each `.cell` in the page, and addresses start from the page. */
export interface PageScene {
  cells: Array<string>;
  worker: string;
  loader: string;
  notebook: string;
  downloads: Downloads;
  words: PageWords;
}

export interface DesignWords {
  tools: string;
  ring: string;
  tiles: string;
  add_tile: string;
  remove_tile: string;
  undo: string;
  redo: string;
  reset: string;
  again: string;
  compare: string;
  comparing: string;
  play: string;
  back: string;
  copy: string;
  copied: string;
  figure: string;
  usual: string;
  solve: string;
}

/** What a click on a space does. One with an `icon` shows only that. */
export interface DesignTool {
  key: string;
  label: string;
  icon: Node | null;
  isChosen: boolean;
}

/** Its box is given by the top left corner. It is marked while a jump from it waits for its end. */
export interface DesignSpace {
  x: number;
  y: number;
  width: number;
  height: number;
  label: string;
  isMarked: boolean;
}

export interface DesignMenu {
  name: string;
  label: string;
  choices: Array<string>;
  chosen: number;
  isChanged: boolean;
}

export interface DesignCell {
  ours: string;
  usual: string;
}

/** It has a cell for each level of skill, or else only one. */
export interface DesignRow {
  name: string;
  meaning: string;
  cells: Array<DesignCell>;
}

/** A snapshot of the design on view. `askInMs` is None once there is no more to measure. */
export interface DesignFigures {
  levels: Array<string>;
  rows: Array<DesignRow>;
  verdict: string;
  note: string;
  measuredOn: string;
  askInMs: number | null;
}

/** A snapshot too. Each of `rows` starts with the name of a figure. */
export interface DesignComparison {
  title: string;
  heading: Array<string>;
  rows: Array<Array<string>>;
  notes: Array<string>;
}

/** `problem` says why the design cannot be played, if it cannot. Rules that are refused have no `code`. */
export interface EditorScene {
  size: number;
  tabletop: Node;
  spaces: Array<DesignSpace>;
  tools: Array<DesignTool>;
  hint: string;
  menus: Array<DesignMenu>;
  tiles: Array<DesignMenu>;
  canAddTile: boolean;
  canRemoveTile: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canReset: boolean;
  problem: string;
  figures: DesignFigures;
  comparison: DesignComparison | null;
  code: string;
}

/** It has either the `editor` or the `board` on which the design is being played. */
export interface DesignScene {
  editor: EditorScene | null;
  board: BoardScene | null;
  words: DesignWords;
}

export interface DesignToolMessage {
  type: "tool";
  key: string;
}

export interface DesignSpaceMessage {
  type: "space";
  space: number;
}

/** `choice` is a place among the menu's choices. */
export interface DesignMenuMessage {
  type: "menu";
  name: string;
  choice: number;
}

export interface DesignButtonMessage {
  type: "add_tile" | "remove_tile" | "undo" | "redo" | "reset" | "again" | "compare" | "solve" | "play" | "back";
}

/** The view has painted the design, and has time for more games. */
export interface MeasureMessage {
  type: "measure";
}

/** What the view adds to a message of the board's. */
export interface ForTheBoard {
  forBoard: boolean;
}

export type DesignMessage = DesignToolMessage | DesignSpaceMessage | DesignMenuMessage | DesignButtonMessage | MeasureMessage;

export interface ActionButton {
  action: string;
  label: string;
}

/** `columns` holds the chips by place value, from the thousands down. `label` is for a screen reader. */
export interface PlayerCard {
  name: string;
  label: string;
  icon: Node;
  mark: Node;
  columns: Array<Node | null>;
  tally: string;
  active: boolean;
}

/** `text` is the probability. `shade` only tints the cell. `change` is how the last reveal moved it. */
export interface OddsCell {
  text: string;
  shade: number;
  change: -1 | 0 | 1;
}

export interface OddsRow {
  slot: string;
  cells: Array<OddsCell>;
}

/** `characters` is how long a row can be, which sets the size of its type. */
export interface OddsTable {
  title: string;
  count: string;
  evidence: string;
  changed: string;
  numbers: Array<string>;
  rows: Array<OddsRow>;
  characters: number;
}

/** A run of the summary. One with an `about` is a chance that has a reason. */
export interface SummaryPart {
  words: string;
  about: "yellow" | "chip" | null;
}

/** Where a cap may lead, in brief and for a screen reader. `marks` is a place in `landingMarks`. */
export interface LandingPreview {
  summary: string;
  parts: Array<SummaryPart>;
  spoken: string;
  marks: number;
}

/** One moment of a game. `round` is empty unless it is a match. */
export interface Frame {
  tabletop: Node;
  round: string;
  said: string;
  prompt: string;
  buttons: Array<ActionButton>;
  players: Array<PlayerCard>;
  odds: OddsTable | null;
  landings: Record<string, LandingPreview>;
  landingMarks: Array<Node>;
  ending: Node | null;
}

/** A page of how to play, with `marks` to lay on the tabletop. */
export interface GuidePage {
  page: number;
  place: string;
  words: string;
  marks: Node;
  next: string;
}

/** Another action that was played in place of a move, and the oldest line that has it. */
export interface Fork {
  line: number;
  short: string;
  label: string;
}

export interface ListedLine {
  label: string;
}

/** `seat` is -1 for a step that nobody played. */
export interface ListedMove {
  step: number;
  seat: number;
  short: string;
  label: string;
  forks: Array<Fork>;
}

export interface TimelineStrip {
  line: number;
  step: number;
  last: number;
  label: string;
  moves: Array<ListedMove>;
}

export interface CapSlide {
  slot: string;
  offset: [number, number];
}

export interface PawnWalk {
  seat: number;
  path: Array<[number, number]>;
}

/** How a step came about. `tile` is the slot whose tile turns over; `shuffle` leads each slot inwards.

`jump` is the pawn's way on from the end of its walk. With `suspense`, it was played and not stepped to. */
export interface Motion {
  suspense?: boolean;
  cap?: CapSlide;
  tile?: string;
  pawn?: PawnWalk;
  jump?: Array<[number, number]>;
  shuffle?: Record<string, [number, number]>;
}

/** `motion` is set if the last scene was of the step before. `prelude` is the moment before a shuffle.

`sound` is the label of the button for sounds. */
export interface MovingFrame {
  tabletop: Node;
  round: string;
  said: string;
  prompt: string;
  buttons: Array<ActionButton>;
  players: Array<PlayerCard>;
  odds: OddsTable | null;
  landings: Record<string, LandingPreview>;
  landingMarks: Array<Node>;
  ending: Node | null;
  sound: string;
  motion: Motion | null;
  prelude: Frame | null;
}

export interface GameScene {
  tabletop: Node;
  round: string;
  said: string;
  prompt: string;
  buttons: Array<ActionButton>;
  players: Array<PlayerCard>;
  odds: OddsTable | null;
  landings: Record<string, LandingPreview>;
  landingMarks: Array<Node>;
  ending: Node | null;
  sound: string;
  motion: Motion | null;
  prelude: Frame | null;
  botDue: boolean;
  hasBots: boolean;
  timeline: TimelineStrip;
  lines: Array<ListedLine>;
}

/** What a view adds to every message. Every view hears every reply, and knows its own by the id. */
export interface Envelope {
  id: string;
}

/** A `quiet` one takes a new scene for its reply, so that no other message holds that scene up.

`visit` is the same for all that comes from one opening of a notebook. Nobody waits for one that is
`unasked`, so the view says nothing of its delay. */
export interface Request {
  id: string;
  visit: string;
  quiet?: boolean;
  unasked?: boolean;
}

export interface Download {
  name: string;
  content: string;
  isBase64?: boolean;
}

/** `file` is for the view that asked for it, so it is never part of a scene. */
export interface Reply {
  id: string;
  error: string | null;
  file?: Download;
}

/** From a cover: skip the open questions before it. */
export interface SkipBeforeMessage {
  type: "skip_before";
}

export interface AskClassMessage {
  type: "ask_class";
}

export interface ShellWords {
  busy: string;
  dead: string;
  offline: string;
  unheard: string;
  no_reply: string;
  projector: string;
}

/** What stands in for a widget while the questions before it are open. */
export interface Cover {
  words: string;
  questions: Array<string>;
  skip: string;
}

export interface NameWords {
  name: string;
  start: string;
  ask_name: string;
  pick_name: string;
  or_type_name: string;
  give_name: string;
}

/** Under a journal, a page shows and takes the work of `name` only if it is one of `visits`. */
export interface NameChoice {
  name: string;
  visits: Array<string>;
  students: Array<string>;
  longestName: number;
  words: NameWords;
}

/** What is added to every widget's scene. With a `cover`, this is all that is sent. */
export interface LiveScene {
  lang: string;
  shell: ShellWords;
  warning: string;
  cover: Cover | null;
  nameChoice: NameChoice | null;
}
