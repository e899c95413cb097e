/** For each remedy that names a flag or a command, the window's control that does the same. */
const CONTROLS: [RegExp, string][] = [
  [/,? with --config/g, ' with "Open…"'],
  [/ in the radar file(?=[.:]|$)/g, " among the radar's parameters"],
  [/with --board/g, 'under "Board"'],
  [/with --parameters/g, 'under "Radar"'],
  [/with --variable/g, 'under "Variable"'],
  [/with --keep-radar/g, 'with "Keep its parameters"'],
  [/as in --class ".*"/g, 'under "Classes"'],
  [/with "recording configure"/g, 'under "Radar parameters…"'],
  [/"recording tag" adds tags/g, 'Tags are added in the Library'],
  [/Choose the recordings with --tag, or name them/g, 'Choose a tag or some recordings'],
  [/Give --site LAT,LON,HEIGHT/g, 'Fill in its latitude, longitude and height'],
  [/Give --start /g, 'Fill it in, as in '],
  [/"frame objects" lists what it sees; without --snap the/g, 'Draw a box instead, and the'],
  [/with "label add"/g, 'on a map'],
  [/what "label check" lists/g, 'the findings under Label > Check'],
  [/Use "track relabel"/g, "Select the track, and press the class's key"],
  [/Run "crop check"/g, 'Press "Check labels"'],
  [/with "class add"/g, 'to the classes in Label'],
  [/Ask for it again \(--again\)/g, 'Tick "Label again"'],
  [/in Settings or with "radardesk model fetch[^"]*"/g, 'in Settings'],
  [/in Settings or to "model fetch --from FOLDER"/g, 'to "From a folder…" in Settings'],
  [/"model fetch --from FOLDER"/g, '"From a folder…" in Settings'],
  [/"model list" names/g, 'Settings lists'],
  [/"track find"/g, '"Label all objects"'],
  [/Give --minutes/g, 'Press "Train further"'],
  [/Add --preset raw/g, 'Choose one under "Preset"'],
  [/, or (pass|add) --overwrite/g, ''],
  [/"radardesk doctor"/g, '"Test this machine" in Settings'],
  [/"radardesk engines install"/g, '"Install the NVIDIA parts" in Settings'],
  // The window's own lists show what a library has.
  [/ "[a-z]+ [a-z]+" (lists|shows) (them|those that [a-z ]+|a run's detections)\./g, ''],
];

/** Operations word their messages for the command line. */
export function inWindowWords(message: string): string {
  return CONTROLS.reduce((text, [remedy, control]) => text.replace(remedy, control), message);
}
