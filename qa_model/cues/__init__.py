"""Small networks over words and their positions, whose opinion is blended into BertNet's marks."""
