# Cues that the counts of words and letters cannot see. In the examples beside this file, "item"
# stands where the app has replaced the name of a product that it knows.
version: "3.1"

nlu:
  - regex: asks_amount
    examples: |
      - \bhow ?much\b|\bhm\b|\bprice[sd]?\b|\bcosts?\b|[$£€]
  - regex: asks_amount_of_something
    examples: |
      - \bhow much (?!is|are|r|for|does|do|would|will|to|4|was|were)[a-z]+ (is|are|do|does|in|should|can)\b
  - regex: price_first_or_last
    examples: |
      - ^\W*(price|cost)\b|(\bprice|\bcost|\bhow much|\bhm|[$£€])( pl[sz]| please)?\W*$
  - regex: asks_duration
    examples: |
      - \bhow (long|fast|quick\w*|soon|many days)\b|\b(time|times|eta)\b
  - regex: shipping
    examples: |
      - \b(ship\w*|deliver\w*|post|postage|posting|p ?& ?p|send)\b
  - regex: shipping_to
    examples: |
      - \b(ship|deliver|post|send)s? (out )?(to|2)\b
  - regex: shipping_amount
    examples: |
      - (how much|cost|price|fee|rate|charge).*\b(ship|deliver|post|p ?& ?p)|\b(ship|deliver|post).*(how much|cost|price|fee|rate|charge)
  - regex: free_shipping
    examples: |
      - \bfree\b.*\b(ship|deliver|post|p ?& ?p)|\b(ship|deliver|post).*\bfree\b
  - regex: sold_at
    examples: |
      - \b(are|r) (you|u|yall)( guys)? (in|at|on)\b|\b(sold|stocked|available) (in|at)\b|stockist
  - regex: follows_up
    examples: |
      - ^\W*(and|what about|how about|no)\b
  - regex: their_own
    examples: |
      - \bmy (order|parcel|package|delivery|subscription)\b
  - regex: asks_what_it_costs
    examples: |
      - \bhow ?much (is|are|r|for|4|would|(it|they) (is|are))\b|\bwhat\w*\b.*\b(costs?|charg(e|ing))\b
  - regex: opens_with_how_much
    examples: |
      - ^\W*(so |and )?how ?much (is|are|r|for) (an?|the|it|they|one|your|ur)\b
  - regex: asks_how_long_it_takes
    examples: |
      - \bhow (long|many days) (does|do|will|would) (it|that|they|this)( \w+)? (take|be)\W*$
  - regex: postage_to
    examples: |
      - ^\W*((and|plus|also|whats|what's|the|standard) )*(shipping|delivery|postage) (to|2|within)\b
