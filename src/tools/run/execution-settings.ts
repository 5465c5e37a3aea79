/** Who may run a skill, and how it is run. */
export interface ExecutionSettings {
  /** Any one of these suffices. Default: everyone. */
  roles?: readonly string[];
}
