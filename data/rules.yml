version: "3.1"

rules:
  - rule: look up a price
    steps:
      - intent: ask_price
      - action: action_look_up
    wait_for_user_input: false

  - rule: look up shipping
    steps:
      - or:
          - intent: ask_ship_to
          - intent: ask_ship_cost
          - intent: ask_ship_time
          - intent: ask_free_over
      - action: action_look_up
    wait_for_user_input: false

  - rule: look up a stockist
    steps:
      - intent: ask_stockist
      - action: action_look_up
    wait_for_user_input: false

  - rule: look up stock
    steps:
      - intent: ask_stock
      - action: action_look_up
    wait_for_user_input: false

  - rule: look up a saved answer
    steps:
      - intent: ask_saved
      - action: action_look_up
    wait_for_user_input: false

  - rule: ask for an order's number and email
    steps:
      - intent: ask_order_status
      - action: order_form
      - active_loop: order_form

  - rule: look up an order once both are given
    condition:
      - active_loop: order_form
    steps:
      - action: order_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_look_up_order
    wait_for_user_input: false

  - rule: look up an order whose first message gave both
    steps:
      - intent: ask_order_status
      - action: order_form
      - active_loop: null
      - action: action_look_up_order
    wait_for_user_input: false

  - rule: tell an order's status
    steps:
      - action: action_look_up_order
      - slot_was_set:
          - outcome: found
      - action: utter_answer

  - rule: ask again when no order matches
    steps:
      - action: action_look_up_order
      - slot_was_set:
          - outcome: incomplete
      - action: utter_ask_back

  - rule: hand off an order that needs a person
    steps:
      - action: action_look_up_order
      - slot_was_set:
          - outcome: unanswered
      - action: utter_handoff

  - rule: a bare subject follows up the last topic
    condition:
      - slot_was_set:
          - topic
    steps:
      - intent: inform
      - action: action_look_up
    wait_for_user_input: false

  - rule: answer from a fact
    steps:
      - action: action_look_up
      - slot_was_set:
          - outcome: found
      - action: utter_answer

  - rule: ask back once
    steps:
      - action: action_look_up
      - slot_was_set:
          - outcome: incomplete
      - action: utter_ask_back

  - rule: hand off when asking back did not help
    steps:
      - action: action_look_up
      - slot_was_set:
          - outcome: incomplete_again
      - action: utter_handoff

  - rule: hand off when there is no fact
    steps:
      - action: action_look_up
      - slot_was_set:
          - outcome: unanswered
      - action: utter_handoff

  # Whatever no rule covers is handed off too, by the policy's fallback in config.yml.
  - rule: hand off what needs a person
    steps:
      - or:
          - intent: safety
          - intent: legal
          - intent: complaint
          - intent: refund
          - intent: order
          - intent: ask_human
          - intent: other_language
          - intent: ask_other
          - intent: background
          - intent: yes_or_no
          - intent: spam
          - intent: nlu_fallback
      - action: utter_handoff

  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: ask what a customer wants to know of a post
    steps:
      - intent: point
      - action: utter_what_about_it

  - rule: accept thanks
    steps:
      - intent: thanks
      - action: utter_welcome

  - rule: say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: admit to being a bot
    steps:
      - intent: bot_challenge
      - action: utter_i_am_a_bot
