"""Why something that a player said, typed or tried is refused, by the key of its ``Cause``.

``{said}`` is quoted, ``{team}`` becomes the team's name, and ``{awaited}``, a phase and a seat,
becomes the sentence that says whose turn it is.
"""

from truc._core.spelling import CAUSES as CARD_CAUSES
from truc._languages import Phrases

_SET = '[Rules "longs_to_win=5 top_rank=8"] or [Score "longs 3-2"]'
_REGLE = '[Règles "longs_to_win=5 top_rank=8"] ou [Score "longs 3-2"]'

_ENGLISH = {
    # Words.
    **CARD_CAUSES,
    "empty": "nothing was said",
    "unknown": "{said} is not understood: name one card or one action",
    "negation": "{said} is a negation: say what you do, not what you do not",
    "several": "{said} is more than one action: say one at a time",
    "either answer": '{said} could mean either answer to the Truc: say "I accept" or "I give up"',
    "not now": "{said} is not one of the choices now. {awaited}",
    "not allowed": "{said} is not one of the choices now: {reason}",
    "not allowed now": "{said} is not one of the choices now: {reason}. {awaited}",
    # A game's settings, cards and score.
    "rule out of range": "{name} must be from {choices[0]} to {choices[1]}, not {said}",
    "no such choice": "{name} cannot be {said}: the choices are {choices}",
    "no seat": "there is no seat {number}: they go from 0 to {last}",
    "no team": "there is no team {number}: the teams are 0 and 1",
    "repeated card": "a card is repeated, but the deck has only one of each",
    "hand size": "a hand is dealt 3 cards, not {count}",
    "draw too long": "the draw for dealer was decided before attempt {number}",
    "wrong attempt": "attempt {number} of the draw needs a card for each player who is still in it",
    "draw not decided": "the draw for dealer is not decided: those who tied must draw again",
    "negative score": "a team cannot have a negative number of tokens",
    "too many smalls": "that score is impossible: {count} smalls make a long",
    "too many longs": "that score is impossible: the game ends when a team's longs reach {count}",
    "round over": "the round is over, so nothing more is done in it",
    "round not over": "the round is not over yet",
    "game over": "the game is over",
    # A record's headers.
    "no game": 'there is no game here: a record starts with a header such as [Dealer "0"]',
    "second game": "a second game starts here, but only one is expected",
    "no headers": "a game starts with its headers, "
    'at least [Dealer "0"], and {said} has none above it',
    "not a header": '{said} is not a header: write [Name "value"], with one word for the name '
    'and \\" for a quote',
    "spreadsheet": "{said} is in a spreadsheet's quotes: "
    "paste the record into a text editor, and save it from there",
    "setting in words": "{said} looks like a setting, which only a header can make: write " + _SET,
    "number in title": "{said} has a number that could be a rule or a score, which only a header "
    f"can set: write {_SET}. If it is only a title, put # before it",
    "near miss": "the header {said} is ambiguous: the game is set up by Rules, Score, Dealer and "
    f"Draw, as in {_SET}. To keep a header as text, put its name in quotes too",
    "no seat among 2": "{said} is named for seat {number}, but seats count from 0, so two are "
    'Player0 and Player1. To seat four, add [Rules "players=4"] and go up to Player3 (R1)',
    "no seat among 4": "{said} is named for seat {number}, but seats count from 0, "
    "so four are Player0 to Player3 (R1)",
    "stray header": "{said} is below a round: a header goes above the first round of its game, "
    'and another game needs its own [Dealer "0"]',
    "header twice": "{said} is given twice",
    "newer format": "this release reads format 1, not format {number}: upgrade truc-rules",
    "no such format": "this release reads format 1, not format {number}",
    "not a number": "{name} must be a whole number, not {said}",
    "not a house rule": "{said} is not a house rule: write name=value, with a name among {names}",
    "not a score": "{said} is not a score: write it as longs 6-3, smalls 2-0",
    "no dealer": 'the first dealer is missing: add a header such as [Dealer "0"] (R3)',
    "not a dealer": "the dealer must be a seat's number, or the name in a header such as "
    '[Player0 "Ana"], not {said}',
    "draw and dealer": "seat {winner} won the draw, so seat {dealer} does not deal first (R3)",
    # A record's play.
    "not a move": "{said} is not an action, a deal or a result: write who acts and then what they "
    'do, as in 0 plays 7H. A name needs a header such as [Player0 "Ana"]',
    "free text": "{said} is not an action, a deal or a result. If it is a remark, put # before it",
    "not a change": "{said} is not read as a change of player: on a line of its own, "
    'write Seat 1: "Cy" replaces "Bo"',
    "no deed": "{said} names neither a card nor one of: calls Truc, accepts, gives up, passes, "
    "declares a pair, declares a brelan",
    "remark": "the remark {said} has a word of the game, so it looks like an action: "
    "take it out of its brackets, or delete it",
    "no round": "{said} is in no round: first write a deal, as in Round 1: 7H 8C 9S / ?? ?? ??",
    "shared name": "{said} is the name of several seats: write the seat's number",
    "unknown name": "{said} stands beside a hand, but is not a player's name: delete it, or write "
    'a name that a header gives, such as [Player0 "Ana"]',
    "which partner": "{said} does not say which of the partners does it",
    "round or game": "{said} could give up the round or the game: "
    'write "se couche" or "déclare forfait"',
    "unknown card played": "a card that is played is seen by all, so it cannot be unknown (R5)",
    "hands": "a deal has {count} hands, one a seat: write them in seat order with / between them, "
    "or with a name beside each (R4)",
    "not a hand": "{said} is not a hand: a hand is dealt 3 cards, not {count} (R4)",
    "not seated": "the player who leaves seat {number} is not the one who was playing it",
    "round number": "this is round {expected}, not round {number}",
    "trick number": "this is trick {expected}, not trick {number}",
    "wrong dealer": "{said} is refused: that player is not the one to deal now (R4)",
    "illegal": "{said} is refused: {reason} ({rule})",
    "out of turn": "{said} cannot be done at this point ({rule}). {awaited}",
    "unfinished round": "round {number} is not finished, so no other is dealt (R7)",
    "after the round": "the round is over, so nothing more is done in it (R7)",
    "after the end": "the game is over, so nothing more is done in it (R12)",
    "early result": "a result is given, but the game is not over at longs {longs}, "
    "smalls {smalls} (R12)",
    "wrong result": "the result is wrong: by these rounds team {winner} wins, longs {longs}, "
    "smalls {smalls} (R12)",
    # A record's limits.
    "encoding": "the text is not in the encoding that it was opened with, or is cut short",
    "long line": "a line is limited to {count} characters",
    "too many moves": "a line is limited to {count} actions",
    "long title": "a title is limited to {count} lines, so this may not be a record",
    "long header": "a header's name or value is limited to {count} characters",
    "too many headers": "a record is limited to {count} headers",
    "long name": "a player's name is limited to {count} characters",
    "too many changes": "a record is limited to {count} changes of player",
    "too many rounds": "a record is limited to {count} rounds",
    # A scoresheet.
    "void has no team": "a void round goes to no team, and every other round to one",
    "both in fortial": "both teams are in fortial, so neither may pass",
    "nobody in fortial": "only a team in fortial may pass, and neither is in it",
    "accepted is played": "once a Truc is accepted the round is played, not given up or passed",
    "fortial passes": "in fortial, a pass by {team} gives the small to the opponents",
    "fortial calls": "with {team} in fortial, only the opponents can give up",
    "fortial is played": "with {team} in fortial, the round is played only after an accepted Truc",
    "no such round": "there is no round {number}: the sheet has {count}",
    "no round to undo": "there is no round to take back",
    "impossible round": "round {number} cannot have gone that way; {cause}",
    "wrong sheet": "the rounds on this sheet do not give its score",
    # A hosted table.
    "game not over": "the game is not over yet",
    "stale": "the game has moved on: look at the table again before you act",
    "other seat": "you can act only for your own seat",
    "cannot wait": "it is your turn, so you cannot wait",
    "undo with others": "another person has played in this game: "
    "a move is taken back only if everybody agrees",
    "earlier game": "that game is over, and another has begun",
    "nothing to undo": "there is no move to take back",
}

_FRENCH = {
    # Words.
    "no card": "{said} n'est pas une carte~: écrivez sa hauteur (7 8 9 10 V D R A), "
    "puis sa couleur, en toutes lettres ou par son symbole",
    "ambiguous 1": "{said} est ambigu~: 1 peut être un as ou un 10 mal tapé~; écrivez A ou 10",
    "ambiguous c": "{said} est ambigu~: C peut être cœur, carreau ou, en anglais, trèfle~; "
    "écrivez la couleur en toutes lettres ou par son symbole",
    "ambiguous k": "{said} est ambigu~: K peut être un roi ou carreau~; "
    "écrivez la hauteur, puis la couleur en toutes lettres",
    "empty": "le message est vide",
    "unknown": "je n'ai pas compris {said}~: nommez une carte ou une action",
    "negation": "{said} est une négation~: dites plutôt ce que vous faites",
    "several": "{said} contient plusieurs actions~: dites-en une à la fois",
    "either answer": "{said} peut vouloir dire les deux~: "
    "répondez «~je vais voir~» ou «~je me couche~»",
    "not now": "{said} n'est pas possible pour l'instant. {awaited}",
    "not allowed": "{said} n'est pas possible~: {reason}",
    "not allowed now": "{said} n'est pas possible~: {reason}. {awaited}",
    # A game's settings, cards and score.
    "rule out of range": "{name} va de {choices[0]} à {choices[1]}, et ne peut pas valoir {said}",
    "no such choice": "{name} ne peut pas valoir {said}~: les choix sont {choices}",
    "no seat": "il n'y a pas de place {number}~: elles vont de 0 à {last}",
    "no team": "il n'y a pas d'équipe {number}~: les équipes sont 0 et 1",
    "repeated card": "une carte apparaît deux fois, alors que le jeu n'en a qu'une de chaque",
    "hand size": "une main compte 3 cartes, et non {count}",
    "draw too long": "le tirage avait désigné le donneur avant l'essai {number}",
    "wrong attempt": "à l'essai {number} du tirage, il faut une carte par joueur encore en lice",
    "draw not decided": "le tirage n'a pas désigné le donneur~: les ex æquo tirent de nouveau",
    "negative score": "une équipe ne peut pas avoir un nombre négatif de jetons",
    "too many smalls": "ce score est impossible~: {count} petits font un long",
    "too many longs": "ce score est impossible~: "
    "la partie s'arrête dès que les longs d'une équipe arrivent à {count}",
    "round over": "la manche est terminée~: il ne s'y passe plus rien",
    "round not over": "la manche n'est pas encore terminée",
    "game over": "la partie est terminée",
    # A record's headers.
    "no game": "il n'y a pas de partie ici~: une partie commence par un en-tête "
    'comme [Donneur "0"]',
    "second game": "une deuxième partie commence ici, alors qu'une seule est attendue",
    "no headers": "{said} n'appartient à aucune partie~: une partie commence par ses en-têtes, "
    'au moins [Donneur "0"]',
    "not a header": "{said} n'est pas un en-tête~: "
    'écrivez [Nom "valeur"], avec un nom en un seul mot et \\" pour un guillemet',
    "spreadsheet": "{said} est entre les guillemets d'un tableur~: "
    "collez la partie dans un éditeur de texte, et enregistrez-la depuis celui-ci",
    "setting in words": "{said} ressemble à un réglage, qui demande un en-tête~: écrivez " + _REGLE,
    "number in title": "{said} contient un nombre qui pourrait être une règle ou un score, ce qui "
    f"demande un en-tête~: écrivez {_REGLE}. Si ce n'est qu'un titre, faites-le précéder de #",
    "near miss": "l'en-tête {said} est ambigu~: la partie se règle par Règles, Score, Donneur et "
    f"Tirage, comme dans {_REGLE}. Pour garder un en-tête comme simple texte, "
    "mettez aussi son nom entre guillemets",
    "no seat among 2": "{said} occupe la place {number}, mais les places se comptent à partir "
    "de 0~: à deux, ce sont Joueur0 et Joueur1. Pour jouer à quatre, ajoutez "
    '[Règles "players=4"] et allez jusqu\'à Joueur3 (R1)',
    "no seat among 4": "{said} occupe la place {number}, mais les places se comptent à partir "
    "de 0~: à quatre, elles vont de Joueur0 à Joueur3 (R1)",
    "stray header": "{said} se trouve sous une manche~: un en-tête se place avant la première, "
    'et une autre partie doit avoir son propre [Donneur "0"]',
    "header twice": "{said} figure deux fois",
    "newer format": "cette version lit le format 1, pas le format {number}~: "
    "mettez truc-rules à jour",
    "no such format": "cette version lit le format 1, pas le format {number}",
    "not a number": "{name} doit être un nombre entier, et non {said}",
    "not a house rule": "{said} n'est pas une règle maison~: écrivez nom=valeur, "
    "avec un nom parmi {names}",
    "not a score": "{said} n'est pas un score~: écrivez par exemple longs 6-3, petits 2-0",
    "no dealer": 'il manque le premier donneur~: ajoutez un en-tête comme [Donneur "0"] (R3)',
    "not a dealer": "le donneur doit être un numéro de place, ou un nom donné par un en-tête "
    'comme [Joueur0 "Ana"], et non {said}',
    "draw and dealer": "le tirage désigne le joueur {winner} comme premier donneur, "
    "et non le joueur {dealer} (R3)",
    # A record's play.
    "not a move": "{said} n'est ni une action, ni une donne, ni un résultat~: écrivez qui agit, "
    "puis ce qu'il fait, comme dans 0 joue 7♥. Un nom se déclare par un en-tête comme "
    '[Joueur0 "Ana"]',
    "free text": "{said} n'est ni une action, ni une donne, ni un résultat. "
    "S'il s'agit d'une remarque, faites-la précéder de #",
    "not a change": "{said} ne se lit pas comme un changement de joueur~: sur une ligne à part, "
    'écrivez Place 1~: "Cy" remplace "Bo"',
    "no deed": "{said} ne nomme ni une carte ni l'une de ces actions~: trute, accepte, se couche, "
    "passe, annonce une paire, annonce un brelan",
    "remark": "la remarque {said} contient un mot du jeu, et pourrait être un coup~: "
    "sortez-la de ses parenthèses, ou supprimez-la",
    "no round": "{said} n'appartient à aucune manche~: écrivez d'abord une donne, "
    "comme Manche 1~: 7♥ 8♣ 9♠ / ?? ?? ??",
    "shared name": "plusieurs joueurs s'appellent {said}~: écrivez le numéro de la place",
    "unknown name": "{said} est à côté d'une main, mais n'est pas le nom d'un joueur~: "
    'supprimez-le, ou écrivez un nom déclaré par un en-tête comme [Joueur0 "Ana"]',
    "which partner": "{said} ne dit pas lequel des deux partenaires agit",
    "round or game": "{said} peut valoir pour la manche ou pour la partie~: "
    "écrivez «~se couche~» ou «~déclare forfait~»",
    "unknown card played": "une carte jouée est vue de tous~: elle ne peut pas être inconnue (R5)",
    "hands": "une donne compte {count} mains, une par joueur~: écrivez-les dans l'ordre des "
    "places, séparées par /, ou avec un nom à côté de chacune (R4)",
    "not a hand": "{said} n'est pas une main~: il faut 3 cartes, et non {count} (R4)",
    "not seated": "le joueur qui quitte la place {number} n'est pas celui qui l'occupait",
    "round number": "c'est la manche {expected}, et non la manche {number}",
    "trick number": "c'est le pli {expected}, et non le pli {number}",
    "wrong dealer": "{said} n'est pas possible~: ce n'est pas à ce joueur de donner (R4)",
    "illegal": "{said} n'est pas possible~: {reason} ({rule})",
    "out of turn": "{said} n'est pas possible à ce moment ({rule}). {awaited}",
    "unfinished round": "la manche {number} n'est pas terminée~: on ne peut pas redonner (R7)",
    "after the round": "la manche est terminée~: il ne s'y passe plus rien (R7)",
    "after the end": "la partie est terminée~: il ne s'y passe plus rien (R12)",
    "early result": "un résultat est donné, mais la partie n'est pas terminée~: longs {longs}, "
    "petits {smalls} (R12)",
    "wrong result": "le résultat est faux~: d'après ces manches, l'équipe {winner} gagne, "
    "longs {longs}, petits {smalls} (R12)",
    # A record's limits.
    "encoding": "le texte est tronqué, ou n'est pas dans l'encodage attendu",
    "long line": "une ligne est limitée à {count} caractères",
    "too many moves": "une ligne est limitée à {count} actions",
    "long title": "un titre est limité à {count} lignes~: ce texte n'est peut-être pas une partie",
    "long header": "le nom ou la valeur d'un en-tête est limité à {count} caractères",
    "too many headers": "une partie est limitée à {count} en-têtes",
    "long name": "le nom d'un joueur est limité à {count} caractères",
    "too many changes": "une partie est limitée à {count} changements de joueur",
    "too many rounds": "une partie est limitée à {count} manches",
    # A scoresheet.
    "void has no team": "une manche nulle ne revient à personne, et toute autre à une équipe",
    "both in fortial": "les deux équipes sont au fortial~: aucune ne peut passer",
    "nobody in fortial": "on ne passe qu'au fortial, et aucune équipe n'y est",
    "accepted is played": "une fois le Truc accepté, la manche se joue~: "
    "on ne peut plus se coucher ni passer",
    "fortial passes": "c'est le fortial pour {team}~: passer donne le petit aux adversaires",
    "fortial calls": "c'est le fortial pour {team}~: seuls les adversaires peuvent se coucher",
    "fortial is played": "c'est le fortial pour {team}~: "
    "la manche ne se joue que si son Truc est accepté",
    "no such round": "il n'y a pas de manche {number}~: la feuille en compte {count}",
    "no round to undo": "il n'y a aucune manche à annuler",
    "impossible round": "la manche {number} n'a pas pu se passer ainsi~; {cause}",
    "wrong sheet": "les manches de cette feuille ne donnent pas son score",
    # A hosted table.
    "game not over": "la partie n'est pas encore terminée",
    "stale": "le jeu a avancé entre-temps~: regardez la table avant de rejouer",
    "other seat": "vous ne pouvez pas jouer à la place d'un autre",
    "cannot wait": "c'est à vous~: vous ne pouvez pas attendre",
    "undo with others": "une autre personne a joué dans cette partie~: "
    "on ne reprend un coup que si tout le monde est d'accord",
    "earlier game": "cette partie-là est terminée, et une autre a commencé",
    "nothing to undo": "il n'y a aucun coup à reprendre",
}

CAUSES = Phrases(en=_ENGLISH, fr=_FRENCH)
