/** How well generated crops can be told from training crops. An AUC is 0.5 for guessing, and 1 for never being wrong. */
export interface Realism {
  /** Of a classifier that learnt to tell them apart, on crops that it has not seen. */
  auc: number;
  /** The same for two random halves of the real crops. */
  floorAuc: number;
  /** The plain figure that tells them apart best. */
  figure: { name: string; auc: number };
  /** Of one real and one generated crop. */
  pairs: number;
}

const VERDICTS = [
  { upToAuc: 0.6, isGood: true, headline: 'Generated crops pass for real ones.' },
  { upToAuc: 0.75, isGood: true, headline: 'Generated crops are hard to tell from real ones.' },
  { upToAuc: 0.9, isGood: false, headline: 'Generated crops can often be told from real ones.' },
  { upToAuc: Infinity, isGood: false, headline: 'Generated crops are easy to tell from real ones.' },
];

/** The better of the classifier and the figure decides. */
export function realismVerdict({ auc, floorAuc, figure }: Realism): {
  isGood: boolean;
  headline: string;
  detail: string;
} {
  const { isGood, headline } = VERDICTS.filter(({ upToAuc }) => Math.max(auc, figure.auc) <= upToAuc)[0];
  const times = (share: number): string => `${Math.round(100 * share)} times in 100`;
  const detail =
    `Shown one of each, a classifier picks the generated crop ${times(auc)}, where guessing gives 50. ` +
    `With real crops on both sides it scores ${Math.round(100 * floorAuc)}. ` +
    `The most telling plain figure, the ${figure.name}, is right ${times(figure.auc)}.`;
  return { isGood, headline, detail };
}
