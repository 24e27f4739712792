"""The rules of Parcellus and its house bots. They need only the standard library, and hold no words."""
