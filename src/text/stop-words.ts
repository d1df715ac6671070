const ENGLISH = `
  a about above after again against all also am an and another any anything are as at be because been before being
  below between both but by can cannot could did do does doing don during each eg either etc even every for from
  further had has have having he her here him his how i ie if in into is it its itself just let like ll may me might
  more most much must my no nor not now of off on once one only onto or other our out over own per please re same she
  should so some something such than that the their them then there these they this those through to too under until
  up upon us ve very via vs was we were what whatever when whenever where whether which while who whom why will with
  within without would you your anybody anyone everybody everyone everything nobody nothing somebody someone`;

// What nearly every description says, whatever the skill does.
const SKILL_TALK = `
  ask asked asking asks help helps include includes including invoke invoked mention mentioned mentions need needed
  needs provide provided provides say says skill skills trigger triggered triggers use used user users uses using want
  wants`;

const OTHER_LANGUAGES = `
  au aux avec ce ces dans de des du en est et il la le les ou par pour qu que qui sur un une
  al como con cuando del el las los para por se una y com da das dos em na um uma
  auf aus bei dem den der die ein eine einen fur ist mit oder und von wenn zu zum
  в для и из или к как когда на не по при с что
  的 了 和 与 或 在 是 当 时 对 为 等 及 并 从 把 将 到 中 用 可 以 一个 以及 或者 用于 使用 用户 需要 进行 支持 可以 通过 技能 触发 提供
  包括 适用 适用于 此 该 本 スキル ユーザー`;

/** In lower case, without accents. */
export const STOP_WORDS = new Set([ENGLISH, SKILL_TALK, OTHER_LANGUAGES].flatMap((list) => list.trim().split(/\s+/)));
