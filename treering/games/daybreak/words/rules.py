"""The rules in brief."""

from treering.games.voice import Voice


def tell_rules(voice: Voice) -> str:
    return voice.say(
        "You are world powers, and you win or lose together. To win, reach drawdown within six rounds: "
        "emit no more than trees, oceans and air capture absorb, and survive that round's crises. You lose "
        "at 2.0 °C, or when one power has 12 communities in crisis.\n\n"
        "Each round one seat chooses a global project. Then everyone draws cards and plays at once: use "
        "the action on top of one of your five stacks, start a card on top of a stack, slide one under for "
        "its tags, or put one under a global project or a crisis. Many actions grow with the tags in their "
        "stack. Say when you are done; you keep your other cards.\n\n"
        "Demand that your energy does not meet puts communities in crisis, and they cut your draw: 5 cards "
        "a round, but 4 with four to seven communities in crisis, and 3 with eight or more.\n\n"
        "Emissions that are not absorbed "
        "heat the planet, which brings tipping points and more crises. Resilience softens crises for good, "
        "and shelter for one round. An extra use lets you pass an action's limit once. Then demand grows.",
        "Vous êtes des puissances mondiales, et vous gagnez ou perdez ensemble. Pour gagner, atteignez la "
        "neutralité carbone en six manches : n’émettez pas plus que les arbres, les océans et le captage "
        "n’absorbent, puis surmontez les crises de la manche. Vous perdez à 2,0 °C, ou dès qu’une puissance "
        "compte 12 communautés en crise.\n\n"
        "À chaque manche, un joueur choisit un projet mondial. Puis tous piochent et jouent en même temps : "
        "utilisez l’action au sommet d’une de vos cinq piles, lancez une carte sur une pile, glissez-en une "
        "dessous pour ses symboles, ou placez-en une sous un projet mondial ou une crise. Bien des actions "
        "se renforcent avec les symboles de leur pile. Dites quand vous avez terminé ; vous gardez vos "
        "autres cartes.\n\n"
        "La demande que votre énergie ne couvre pas met des communautés en crise, ce qui réduit votre "
        "pioche : 5 cartes par manche, mais 4 avec quatre à sept communautés en crise, et 3 à partir de "
        "huit.\n\n"
        "Les émissions non "
        "absorbées réchauffent la planète, d’où des points de bascule et davantage de crises. La résilience "
        "atténue les crises durablement, un abri le temps d’une manche. Une utilisation bonus permet de "
        "dépasser une fois la limite d’une action. Enfin, la demande croît.",
    )
