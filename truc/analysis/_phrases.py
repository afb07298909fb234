"""All that the coach says, in English and French.

In French a name never follows *à*, *de* or *que*, and no word agrees with it in gender.
"""

from truc import Rank
from truc._languages import Phrases

PHRASES = Phrases(
    en={
        # Figures.
        "point": ".",
        "percent": "{number}%",
        "under": "under {number}%",
        "over": "over {number}%",
        "points": "{number} points",
        "few points": "{number} points",
        "give or take": "{points} (± {margin})",
        "smalls 1": "a small",
        "smalls 2": "two smalls",
        "smalls": "{number} smalls",
        # Players, in a sentence and then in a list of moves.
        "opponent": "your opponent",
        "other team": "the other team",
        "seat 1": "the opponent on your left",
        "seat 2": "your partner",
        "seat 3": "the opponent on your right",
        "by opponent": "opponent",
        "by stand-in": "your seat",
        "by seat 0": "you",
        "by seat 1": "left opponent",
        "by seat 2": "partner",
        "by seat 3": "right opponent",
        # Cards and choices.
        **{f"the {rank}": "the {rank}" for rank in Rank},
        "and": "{first} and {last}",
        "did Play": "played {card}",
        "did Truc": "called Truc",
        "did Declare": "called Truc by declaring",
        "did Accept": "accepted",
        "did GiveUp": "gave up",
        "did Pass": "passed",
        "did Wait": "did not call",
        "do Play": "play {card}",
        "do Truc": "call Truc",
        "do Accept": "accept",
        "do GiveUp": "give up",
        "do Pass": "pass",
        "do Wait": "wait",
        "doing Play": "{card}",
        "doing Truc": "a call",
        "doing Accept": "accepting",
        "doing GiveUp": "giving up",
        "doing Pass": "passing",
        "doing Wait": "waiting",
        # What the figures rest on.
        "exact": "The figures assume an expert opponent.",
        "unsolved": "The figures assume an expert opponent, and are estimates, since these house "
        "rules are not solved: a difference of {points} or less counts as none.",
        "sampled": "The figures assume an expert partner and expert opponents. They are estimates: "
        "a difference between two may be out by {points}.",
        # The totals of a report.
        "course": "Your chance of the game went from {start} to {end}.",
        "we forfeited": "Then you lost the game by forfeit.",
        "they forfeited": "Then you won the game by forfeit.",
        "lost": "Your choices cost {points} of that chance.",
        "luck": "Luck, from the cards and the others' play: {points}.",
        "a point": "A point is one chance in 100 of winning the game. Luck can give back what a "
        "choice cost, round after round, so either total can pass 100.",
        "away": "Somebody else played your seat for part of the game. That play counts as luck.",
        "skipped round": "Round {rounds} is left out, as the record lacks some of your cards.",
        "skipped rounds": "Rounds {rounds} are left out, as the record lacks some of your cards.",
        "flawless": "The play that was reviewed has no mistake worth telling.",
        "costliest": "Your costliest mistakes (in each score, yours comes first):",
        # A position.
        "round": "Round {number}, longs {longs}, smalls {smalls}.",
        "card of": "{who} {card}",
        "words of": "{who} “{words}”",
        "trick won": "Trick {number} won ({moves}).",
        "trick lost": "Trick {number} lost ({moves}).",
        "trick rotten": "Trick {number} tied ({moves}).",
        "so far": "So far: {moves}.",
        "then": "Then: {moves}.",
        "hand": "You held {cards}.",
        # A verdict, and advice.
        "no mistake": "That choice is no mistake.",
        "slip": "Slip",
        "mistake": "Mistake",
        "blunder": "Blunder",
        "verdict": "{grade}. You {did}. Better: {do}.",
        "cost": "It costs {cost}{chances}.",
        "estimated cost": "It costs about {cost}{chances}.",
        "instead": ": your chance of the game is {chance} instead of {best_chance}",
        "no choice": "You have nothing to choose now, and your chance of the game is {chance}.",
        "advice": "Advice: {do}.",
        "mix": "Advice: vary your play here ({shares}).",
        "share": "{do} {share}",
        "as good": "It is close: {doing} is about as good.",
        "close": "It is close: the figures put {doing} ahead by {points}.",
        "unclear": "It is unclear: the expert plays so, but the figures put {doing} ahead by "
        "{points}.",
        # The chance of the round.
        "sure win": "The cards seen prove that you can win the round.",
        "sure loss": "The cards seen prove that you lose the round if it is played out.",
        "chance": "Your chance of winning the round is {chance}{alone}.",
        "needs": "Your chance of winning the round is {chance}{alone}, and accepting needs "
        "{needed}.",
        "enough": "Your chance of winning the round is {chance}{alone}, and {needed} is enough to "
        "accept.",
        "too little": "Your chance of winning the round is {chance}{alone}, but accepting needs "
        "{needed}.",
        "alone": " ({cards} on the cards alone)",
        "caller": "After such a call, {caller} holds a seven or an eight {share} of the time.",
        # Answering.
        "give up game": "Giving up loses the game, so playing on risks nothing more.",
        "give up long": "{they} already has {smalls}, so giving up hands them the long anyway, and "
        "playing on risks nothing more.",
        "give up small": "Giving up costs only a small, while accepting risks {stake}.",
        "stake long": "a long",
        "stake smalls": "a long and your own smalls",
        "stake game": "the game",
        "partner answers": "{partner} answers after you, and can still accept.",
        "leave it": "{partner} answers after you, and can still accept with good cards. Accepting "
        "now would take that choice away.",
        # Fortial.
        "fortial call": "A call wins you the game if {they} gives up or you win the round, while "
        "passing gives away a small.",
        "fortial free": "Passing loses a long anyway, as {they} already has {smalls}, while a call "
        "can win you the game.",
        "fortial pass": "Passing costs only a small, while a call risks {stake}.",
        "partner speaks": "{partner} speaks after you, and can still call with good cards.",
        # Calling.
        "for a long": "With these smalls the round is worth a long, with or without a call.",
        "for the game": "This round decides the game, with or without a call.",
        "may give up": "So a call costs nothing, and {they} might give up.",
        "call tells": "So a call can only tell the others about your hand.",
        "wins a small": "{card} ends the round for only a small.",
        "all but wins a small": "{card} all but ends the round, for only a small.",
        "long anyway": "A call risks nothing more: {they} already has {smalls}, so losing the "
        "round costs you a long anyway. Winning it after a call can earn you a long too.",
        "game anyway": "A call risks nothing more: {they} already has {smalls}, so losing the "
        "round costs you the game anyway. Winning it after a call can earn you a long.",
        "bluff": "A call here is a bluff, which can win a round that your cards would not: {they} "
        "gives up {given_up} of the time.",
        "good call": "So it is worth playing for a long rather than a small.",
        "quick win": "A call can win the round without playing it out.",
        "answers": "{they} gives up to a call {given_up} of the time, and otherwise you win {won} "
        "of the time.",
        "gives up": "{they} gives up to a call {given_up} of the time.",
        "nothing to gain": "You already have {smalls}, so winning the round earns you the long "
        "without a call, and a call risks {stake}.",
        "too soon": "It is too soon to call: {they} would give up {given_up} of the time, which "
        "earns you only a small. You can still call later.",
        "later": "It is too soon to call: that tells {they} about your hand, and you can still "
        "call once you have seen more cards.",
        "bad bluff": "A call would be a bluff that risks {stake}, and {they} gives up too seldom "
        "for that: {given_up} of the time.",
        "worse if accepted": "But against the hands that accept a call it falls to {won}. The "
        "weaker ones give up, which earns you only a small.",
        "break even": "It would take {given_up}.",
        "not worth it": "A call gains too little to risk {stake}.",
        # Cards.
        "leads": "opens the trick",
        "wins": "wins the round",
        "loses": "loses the round",
        "void": "leaves the round void",
        "takes": "takes the trick",
        "spoils": "ties the trick",
        "beats": "beats the best card so far",
        "matches": "ties with the best card so far",
        "concedes": "lets the trick go",
        "defers": "leaves the trick to {partner}",
        "overtakes": "is spent on top of your partner's card",
        "stays rotten": "leaves the trick tied",
        "card": "{card} {does}.",
        "card keeps": "{card} {does}, and keeps {kept} for later.",
        "same effect": "{card} {does} just as {other} does, and keeps {other} for later.",
        "leads low": "Leading {card} keeps {other} for later.",
        "stronger": "{card} fights harder for this trick than {other}.",
        "misleads": "{card} does the same to the trick as {other}, but gives the others a "
        "different idea of your hand.",
        "leaves time": "{card} leaves time for a Truc.",
        "tie": "{cards} tie, so play the lowest.",
        "a little better": "{card} wins the round a little more often than {other}.",
        "card chances": "Your chance of winning the round is {ours} with {card}{alone}, and "
        "{others} with {other}.",
        "round won": "Counting the calls to come, you win the round {ours} of the time with "
        "{card}, and {others} with {other}.",
        "long won": "You go on to win an accepted Truc {ours} of the time with {card}, and "
        "{others} with {other}.",
        "long lost": "You go on to lose an accepted Truc {ours} of the time with {card}, and "
        "{others} with {other}.",
    },
    fr={
        "point": ",",
        "percent": "{number}~%",
        "under": "moins de {number}~%",
        "over": "plus de {number}~%",
        "points": "{number} points",
        "few points": "{number} point",
        "give or take": "{points} (± {margin})",
        "smalls 1": "un petit",
        "smalls 2": "deux petits",
        "smalls": "{number} petits",
        "opponent": "votre adversaire",
        "other team": "l'équipe adverse",
        "seat 1": "votre adversaire de gauche",
        "seat 2": "votre partenaire",
        "seat 3": "votre adversaire de droite",
        "by opponent": "adversaire",
        "by stand-in": "à votre place",
        "by seat 0": "vous",
        "by seat 1": "adversaire de gauche",
        "by seat 2": "partenaire",
        "by seat 3": "adversaire de droite",
        **{f"the {rank}": "le {rank}" for rank in Rank},
        "the Q": "la {rank}",
        "the A": "l'{rank}",
        "and": "{first} et {last}",
        "did Play": "avez joué {card}",
        "did Truc": "avez truté",
        "did Declare": "avez truté par une annonce",
        "did Accept": "avez accepté",
        "did GiveUp": "avez refusé le Truc",
        "did Pass": "avez passé",
        "did Wait": "n'avez pas truté",
        "do Play": "jouer {card}",
        "do Truc": "truter",
        "do Accept": "accepter",
        "do GiveUp": "vous coucher",
        "do Pass": "passer",
        "do Wait": "attendre",
        "doing Play": "jouer {card}",
        "doing Truc": "truter",
        "doing Accept": "accepter",
        "doing GiveUp": "vous coucher",
        "doing Pass": "passer",
        "doing Wait": "attendre",
        "exact": "Ces chiffres supposent un adversaire expert.",
        "unsolved": "Ces chiffres supposent un adversaire expert. Ce sont des estimations, car le "
        "jeu n'est pas résolu avec ces règles~: un écart de {points} ou moins ne compte pas.",
        "sampled": "Ces chiffres supposent un partenaire et des adversaires experts. Ce sont des "
        "estimations~: l'écart entre deux choix est juste à {points} près.",
        "course": "Vos chances de gagner la partie sont passées de {start} à {end}.",
        "we forfeited": "Puis vous avez perdu la partie par forfait.",
        "they forfeited": "Puis vous avez gagné la partie par forfait.",
        "lost": "Coût de vos choix~: {points}.",
        "luck": "Part du hasard, due aux cartes et au jeu des autres~: {points}.",
        "a point": "Un point, c'est une chance sur 100 de gagner la partie. Le hasard peut rendre "
        "ce qu'un choix a coûté, manche après manche~: chaque total peut donc dépasser 100.",
        "away": "Quelqu'un d'autre a tenu votre place pendant un temps. Son jeu compte dans le "
        "hasard.",
        "skipped round": "La manche {rounds} n'est pas analysée, car vos cartes n'y sont pas "
        "toutes notées.",
        "skipped rounds": "Les manches {rounds} ne sont pas analysées, car vos cartes n'y sont pas "
        "toutes notées.",
        "flawless": "Le jeu analysé ne contient aucune erreur notable.",
        "costliest": "Vos erreurs les plus coûteuses (votre score est donné en premier)~:",
        "round": "Manche {number}, longs {longs}, petits {smalls}.",
        "card of": "{who} {card}",
        "words of": "{who}~: «~{words}~»",
        "trick won": "Pli {number} gagné ({moves}).",
        "trick lost": "Pli {number} perdu ({moves}).",
        "trick rotten": "Pli {number} pourri ({moves}).",
        "so far": "Jusque-là, {moves}.",
        "then": "Puis {moves}.",
        "hand": "Votre main~: {cards}.",
        "no mistake": "Ce choix n'est pas une erreur.",
        "slip": "Imprécision",
        "mistake": "Erreur",
        "blunder": "Grosse erreur",
        "verdict": "{grade}. Vous {did}. Mieux valait {do}.",
        "cost": "Cela coûte {cost}{chances}.",
        "estimated cost": "Cela coûte environ {cost}{chances}.",
        "instead": "~: vos chances de gagner la partie sont de {chance} au lieu de {best_chance}",
        "no choice": "Vous n'avez rien à décider pour l'instant, et vous avez {chance} de chances "
        "de gagner la partie.",
        "advice": "Conseil~: {do}.",
        "mix": "Conseil~: varier votre jeu ici ({shares}).",
        "share": "{do} {share}",
        "as good": "C'est serré~: {doing} vaut à peu près autant.",
        "close": "C'est serré~: d'après les chiffres, {doing} rapporte {points} de plus.",
        "unclear": "Ce n'est pas clair~: l'expert joue ainsi, mais d'après les chiffres {doing} "
        "rapporte {points} de plus.",
        "sure win": "Les cartes vues prouvent que vous pouvez gagner la manche.",
        "sure loss": "Les cartes vues prouvent que vous perdez la manche si elle se joue.",
        "chance": "Vous avez {chance} de chances de gagner la manche{alone}.",
        "needs": "Vous avez {chance} de chances de gagner la manche{alone}, et il en faut {needed} "
        "pour accepter.",
        "enough": "Vous avez {chance} de chances de gagner la manche{alone}, et il suffit de "
        "{needed} pour accepter.",
        "too little": "Vous avez {chance} de chances de gagner la manche{alone}, mais il en faut "
        "{needed} pour accepter.",
        "alone": " ({cards} sur les seules cartes)",
        "caller": "Après un tel Truc, {caller} a un sept ou un huit en main dans {share} des cas.",
        "give up game": "Vous coucher fait perdre la partie~: vous ne risquez rien de plus à "
        "jouer.",
        "give up long": "{they} a déjà {smalls}~: vous coucher lui donne le long de toute façon, "
        "et vous ne risquez rien de plus à jouer.",
        "give up small": "Vous coucher ne coûte qu'un petit, alors qu'accepter met en jeu {stake}.",
        "stake long": "un long",
        "stake smalls": "un long et vos propres petits",
        "stake game": "la partie",
        "partner answers": "{partner} répond après vous, et peut encore accepter.",
        "leave it": "{partner} répond après vous, et peut encore accepter avec de bonnes cartes. "
        "Accepter maintenant lui ôterait ce choix.",
        "fortial call": "Truter vous donne la partie si {they} se couche ou si vous gagnez la "
        "manche, alors que passer cède un petit.",
        "fortial free": "Passer fait perdre un long de toute façon, car {they} a déjà {smalls}, "
        "alors que truter peut vous donner la partie.",
        "fortial pass": "Passer ne coûte qu'un petit, alors que truter met en jeu {stake}.",
        "partner speaks": "{partner} parle après vous, et peut encore truter avec de bonnes "
        "cartes.",
        "for a long": "Avec ces petits, la manche vaut un long, avec ou sans Truc.",
        "for the game": "Cette manche décide de la partie, avec ou sans Truc.",
        "may give up": "Truter ne coûte donc rien, et {they} pourrait se coucher.",
        "call tells": "Truter ne peut donc que renseigner les autres sur votre main.",
        "wins a small": "{card} termine la manche pour un petit seulement.",
        "all but wins a small": "{card} termine presque à coup sûr la manche, pour un petit "
        "seulement.",
        "long anyway": "Vous ne risquez rien de plus à truter~: {they} a déjà {smalls}, et perdre "
        "la manche vous coûte un long de toute façon. La gagner après un Truc peut vous en "
        "rapporter un.",
        "game anyway": "Vous ne risquez rien de plus à truter~: {they} a déjà {smalls}, et perdre "
        "la manche vous coûte la partie de toute façon. La gagner après un Truc peut vous "
        "rapporter un long.",
        "bluff": "Truter ici est un bluff, qui peut gagner une manche que vos cartes perdraient~: "
        "{they} se couche dans {given_up} des cas.",
        "good call": "Mieux vaut donc la jouer pour un long que pour un petit.",
        "quick win": "Truter peut gagner la manche sans avoir à la jouer.",
        "answers": "{they} se couche sur un Truc dans {given_up} des cas~; sinon, vous gagnez dans "
        "{won} des cas.",
        "gives up": "{they} se couche sur un Truc dans {given_up} des cas.",
        "nothing to gain": "Vous avez déjà {smalls}~: gagner la manche vous rapporte le long sans "
        "truter, alors que truter met en jeu {stake}.",
        "too soon": "Il est trop tôt pour truter~: {they} se coucherait dans {given_up} des cas, "
        "ce qui ne rapporte qu'un petit. Vous pourrez encore truter plus tard.",
        "later": "Il est trop tôt pour truter~: cela renseigne {they} sur votre main, et vous "
        "pourrez encore truter après avoir vu d'autres cartes.",
        "bad bluff": "Truter serait un bluff qui met en jeu {stake}, et {they} se couche trop "
        "rarement pour cela~: dans {given_up} des cas.",
        "worse if accepted": "Mais contre les mains qui acceptent un Truc, vous n'en avez que "
        "{won}. Les plus faibles se couchent, ce qui ne rapporte qu'un petit.",
        "break even": "Il en faudrait {given_up}.",
        "not worth it": "Truter rapporte trop peu pour mettre en jeu {stake}.",
        "leads": "ouvre le pli",
        "wins": "gagne la manche",
        "loses": "perd la manche",
        "void": "rend la manche nulle",
        "takes": "prend le pli",
        "spoils": "pourrit le pli",
        "beats": "bat la meilleure carte posée",
        "matches": "égale la meilleure carte posée",
        "concedes": "laisse filer le pli",
        "defers": "laisse {partner} faire le pli",
        "overtakes": "monte sur la carte de votre partenaire",
        "stays rotten": "laisse le pli pourri",
        "card": "{card} {does}.",
        "card keeps": "{card} {does}, et vous gardez {kept} pour la suite.",
        "same effect": "{card} {does} tout comme {other}, et vous gardez {other} pour la suite.",
        "leads low": "En entamant avec {card}, vous gardez {other} pour la suite.",
        "stronger": "{card} dispute mieux ce pli que {other}.",
        "misleads": "{card} a le même effet sur le pli que {other}, mais donne aux autres une "
        "autre idée de votre main.",
        "leaves time": "{card} laisse le temps d'un Truc.",
        "tie": "{cards} se valent~: jouez la carte la plus basse.",
        "a little better": "{card} gagne la manche un peu plus souvent que {other}.",
        "card chances": "Vous avez {ours} de chances de gagner la manche avec {card}{alone}, "
        "contre {others} avec {other}.",
        "round won": "En comptant les Trucs à venir, vous gagnez la manche dans {ours} des cas "
        "avec {card}, contre {others} avec {other}.",
        "long won": "Vous gagnez ensuite un Truc accepté dans {ours} des cas avec {card}, contre "
        "{others} avec {other}.",
        "long lost": "Vous perdez ensuite un Truc accepté dans {ours} des cas avec {card}, contre "
        "{others} avec {other}.",
    },
)
