"""The French phrases.

They are worded so that no name needs a gender, a plural verb or an elision.
"""

from types import MappingProxyType

# French puts a space before ! : and ; and a line must not break there.
_UNBROKEN = str.maketrans("~", "\N{NO-BREAK SPACE}")

_PHRASES = (
    ("seat", "Joueur {number}"),
    ("team", "l'équipe {number}"),
    ("and", "{first} et {second}"),
    ("card", "{rank} de {suit}"),
    *(
        (f"{key} {letter}", phrase)
        for letter, index, article, word in (
            ("7", "7", "le ", "sept"),
            ("8", "8", "le ", "huit"),
            ("9", "9", "le ", "neuf"),
            ("10", "10", "le ", "dix"),
            ("J", "V", "le ", "valet"),
            ("Q", "D", "la ", "dame"),
            ("K", "R", "le ", "roi"),
            ("A", "A", "l'", "as"),
        )
        for key, phrase in (("Rank", word), ("index", index), ("article", article))
    ),
    ("Suit C", "trèfle"),
    ("Suit D", "carreau"),
    ("Suit H", "cœur"),
    ("Suit S", "pique"),
    ("Token small", "petit"),
    ("Token long", "long"),
    ("one small", "un petit"),
    ("one long", "un long"),
    ("many small", "{number} petits"),
    ("many long", "{number} longs"),
    ("no token", "aucun jeton"),
    ("Combination pair", "deux pareilles et une fausse"),
    ("Combination brelan", "brelan"),
    ("Phase deal", "donne"),
    ("Phase fortial", "fortial"),
    ("Phase play", "jeu"),
    ("Phase answer", "réponse"),
    ("Phase over", "partie terminée"),
    ("Ending tricks", "gagnée aux plis"),
    ("Ending given_up", "abandonnée"),
    ("Ending passed", "passée"),
    ("Ending void", "nulle"),
    ("Deal", "{seat} donne."),
    ("Play", "{seat} joue {card}."),
    ("Truc", "{seat} trute~!"),
    ("Accept", "{seat} va voir."),
    ("GiveUp", "{seat} se couche."),
    ("Pass", "{seat} passe."),
    ("Declare", "{seat} annonce~: {combination}."),
    ("label Deal", "Donner"),
    ("label Truc", "Truc~!"),
    ("label Accept", "Aller voir"),
    ("label GiveUp", "Se coucher"),
    ("label Pass", "Passer"),
    ("label Declare", "Annoncer~: {combination}"),
    ("label wait", "Attendre"),
    ("trick won", "{seat} remporte le pli."),
    ("trick rotten", "Le pli est pourri."),
    ("round tricks", "La manche revient à {team}, pour {token}."),
    ("round given_up", "Le Truc est refusé~: {token} pour {team}."),
    ("round passed", "Pas de Truc au fortial~: {token} pour {team}."),
    ("round void", "Après trois plis pourris, la manche est nulle."),
    ("SmallsExchanged", "Les petits deviennent un long pour {team}."),
    ("FortialReached", "Fortial pour {team}~: à un petit de la victoire."),
    ("GameEnded", "La partie revient à {team}."),
    ("forfeit", "La partie revient à {team}, par forfait."),
    ("score", "Score~: {tokens_0} pour {team_0}~; {tokens_1} pour {team_1}."),
    ("await deal", "C'est à {seat} de donner."),
    ("await fortial", "{seat} est au fortial et doit truter ou passer."),
    ("await play", "C'est à {seat} de jouer."),
    ("await answer", "C'est à {seat} d'aller voir ou de se coucher."),
    ("Reason game_over", "La partie est terminée."),
    ("Reason no_such_seat", "Cette place n'existe pas à cette table."),
    ("Reason wrong_phase", "Ce n'est pas possible à ce moment de la manche."),
    ("Reason not_your_turn", "C'est le tour de quelqu'un d'autre."),
    ("Reason already_called", "On a déjà truté dans cette manche."),
    ("Reason no_card_left", "Il faut avoir encore une carte en main pour truter."),
    ("Reason declarations_off", "Cette table joue sans annonces."),
    ("Reason already_declared", "On n'annonce qu'une fois par manche."),
    ("Reason too_late_to_declare", "On n'annonce qu'avant sa première carte."),
    ("Reason card_not_held", "On ne joue qu'une carte que l'on a en main."),
    ("Reason false_declaration", "Une annonce doit être vraie."),
)

PHRASES = MappingProxyType({key: phrase.translate(_UNBROKEN) for key, phrase in _PHRASES})
