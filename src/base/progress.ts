export interface ProgressEvent {
  /** What is being done, such as "Observing skills". */
  stage: string;
  done: number;
  total: number;
}

export type OnProgress = (event: ProgressEvent) => void;
