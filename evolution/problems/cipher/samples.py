"""Texts to scramble, by title."""

SAMPLES = {
    "The lighthouse": (
        "The keeper of the lighthouse climbed ninety steps every evening to light the lamp. One winter a storm broke "
        "the glass, and she stood all night beside the flame with a blanket, keeping the wind away. In the morning "
        "six fishing boats lay safe in the harbour, and nobody on board ever knew quite how close they had come to "
        "the rocks. She just went to bed."
    ),
    "The moths": (
        "When smoke from the factories turned the trees black, pale moths were easy for birds to see, and dark moths "
        "were not. No moth ever changed its colour. The dark ones simply lived long enough to lay more eggs, and "
        "after fifty years there was hardly a pale moth left in the city. Then the air grew clean again, and the "
        "whole story ran backwards."
    ),
    "A note from a spy": (
        "Meet me at the café behind the station at 7:45 on Friday. I will be reading yesterday's newspaper and "
        "wearing a green scarf. If the waiter asks whether you would like the soup, say that you have already eaten, "
        "leave by the kitchen door, and walk quickly to the bridge. Bring the map, tell nobody, and please do not "
        "bring the dog this time!"
    ),
    "Pancakes": (
        "Break two eggs into a bowl of flour and whisk in the milk a little at a time, until the mixture is as thin "
        "as cream. Melt some butter in a very hot pan, pour in just enough to cover the bottom, and wait for the "
        "edges to lift. The first pancake always goes wrong, so give that one to your brother. Squeeze a lemon over "
        "the rest and eat them at once."
    ),
}
