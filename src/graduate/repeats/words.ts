import { stemmer } from "stemmer";

const wordsOf = (list: string) => list.trim().split(/\s+/);

/** Words that carry no topic, in the languages that lesson files come in. */
export const FUNCTION_WORDS = new Set(
  wordsOf(`
    about above after again against all almost already also although always am an and another any are aren around as
    at avoid be because been before being below between both but by can cannot could did didn do does doesn doing don
    done down during each eg either else ensure etc even ever every few for from further had has have having he her
    here his how however ie if in inside instead into is isn it its itself just keep least less let like make makes
    many may me might more most much must my need needs neither never no nor not now of off often on once one only
    onto or other otherwise our out over own per prefer rather really same several shall she should since so some
    still such than that the their them then there these they this those though three through thus to too two under
    unless until up upon us use used uses using very via was wasn we well were what when whenever where whether which
    while who whose why will with within without won would yet you your

    aber als auch auf aus bei beim bis da das dass dem den der des die diese dieser durch ein eine einem einen einer
    eines er erst es für fuer gegen hat hatte ich im immer ist jede jeder kann kein keine man mit muss nach nicht nie
    noch nur ob oder ohne sich sie sind sondern statt über ueber um und vom von vor war weil wenn werden wie wird
    wurde zu zum zur

    au aux avec ce cette dans de du en est et il jamais la le les mais ne ou par pas pour que qui sans sont sur
    toujours un une al com como con del el em las lo los na não nunca os para por se sempre siempre sin um uma una
  `),
);

/** Stems that any lesson may use, whatever it is about. */
export const GENERIC_STEMS = new Set(
  wordsOf(`
    actual add allow anchor apply ask call case cause change check clear code correct create critical current default
    directly error especially evidence exist experience explicit explicitly fail failure faster file find first fix
    found function get give help implement important improve include issue large lead learn lesson method miss new
    old operation optimize overhead pattern performance possible potential prevent problem proper provide real reduce
    remove replace require result run say search set significant significantly simple single specific src standard
    start state stop take thing time treat try update user ux value verify want way work wrong
  `).map((word) => stemmer(word)),
);
