# For each prompt: its share of the examples, how often it has no answer, and its scenes' weights.
asked_product:
  share: 13
  unanswered: 0.27
  scenes: {ask_product: 8, ask_variant: 5, ask_story: 5, ask_two: 2, ask_follow_up: 3, ask_product_shipping: 2, ask_unnamed: 4, ask_variant_only: 2, ask_ships: 1, ask_cost: 1, ask_fast: 0.7, ask_shipping_general: 2, ask_place_follow_up: 0.4, ask_shop: 0.7, ask_shop_general: 0.3, chat: 1.5}
asked_variant:
  share: 7
  unanswered: 0.4
  scenes: {ask_variant: 8, ask_variant_only: 3, ask_product: 5, ask_story: 3, ask_follow_up: 1, ask_unnamed: 1, ask_product_shipping: 1, ask_cost: 0.5, chat: 0.5}
asked_place:
  share: 7
  unanswered: 0.3
  scenes: {ask_ships: 5, ask_cost: 3, ask_time: 2, ask_free: 1, ask_fast: 1, ask_place_story: 3, ask_place_follow_up: 2, ask_product_shipping: 2, ask_shipping_general: 5, ask_product: 2, chat: 1}
asked_stockist:
  share: 3
  unanswered: 0.28
  scenes: {ask_shop: 6, ask_shop_follow_up: 2, ask_shop_general: 4, ask_product: 1, chat: 0.5}
first_price:
  share: 9
  unanswered: 0.42
  scenes: {price_single: 6, price_named: 3, price_products: 2, price_variants: 2, price_instead: 1, price_changed: 4, price_offer: 3, price_terms: 1.5, price_mixed: 4, price_none: 11, ship_cost: 2, ship_several: 2, ship_services: 1.5, ship_free: 1, ship_none: 1}
next_price:
  share: 2.5
  unanswered: 0.42
  scenes: {price_products: 4, price_variants: 4, price_changed: 2, price_offer: 1.5, price_mixed: 3, price_single: 0.7, price_terms: 1}
priced_product:
  share: 10
  unanswered: 0.13
  scenes: {price_single: 7, price_named: 5, price_products: 5, price_variants: 2, price_instead: 2.5, price_changed: 1.5, price_offer: 1.5, price_terms: 1, price_mixed: 2}
priced_variant:
  share: 8
  unanswered: 0.4
  scenes: {price_single: 7, price_named: 2, price_products: 2, price_variants: 6, price_instead: 3, price_changed: 1, price_offer: 1, price_terms: 1, price_mixed: 2}
offer:
  share: 4
  unanswered: 0.6
  scenes: {price_offer: 8, ship_offer: 2, price_changed: 4, price_single: 4, price_named: 2, price_variants: 1, price_products: 1, price_terms: 2, ship_cost: 1, ship_free: 0.5}
condition:
  share: 3
  unanswered: 0.5
  scenes: {price_terms: 6, ship_terms: 7, price_single: 3, price_variants: 1, price_named: 1, ship_cost: 2, ship_time: 1.5, ship_free: 1, ship_several: 1}
price:
  share: 8
  unanswered: 0.4
  scenes: {price_single: 5, price_named: 2, price_products: 4, price_variants: 4, price_instead: 2.5, price_changed: 2, price_offer: 2, price_terms: 1, price_mixed: 2, price_none: 3}
ships_to:
  share: 11
  unanswered: 0.28
  scenes: {ship_yes: 5, ship_no: 8, ship_places: 6, ship_region: 3, ship_cost: 1.5, ship_time: 1, ship_several: 1, ship_unsettled: 7, ship_excluded: 4}
shipping_cost:
  share: 7
  unanswered: 0.4
  scenes: {ship_cost: 7, ship_several: 6, ship_services: 4, ship_excluded: 2, ship_terms: 1.5, ship_offer: 0.7, ship_free: 1.5, ship_time: 0.5, ship_none: 3, ship_no: 0.3, price_mixed: 1}
shipping_time:
  share: 4
  unanswered: 0.4
  scenes: {ship_time: 7, ship_several: 5, ship_services: 4, ship_excluded: 1, ship_terms: 1.5, ship_cost: 0.5, ship_none: 4}
free_shipping:
  share: 4
  unanswered: 0.42
  scenes: {ship_free: 7, ship_several: 4, ship_excluded: 3, ship_terms: 1.5, ship_offer: 1, ship_cost: 1, ship_none: 3, price_mixed: 1}
stockist:
  share: 3
  unanswered: 0.25
  scenes: {shop_yes: 3, shop_no: 3, shop_several: 4, shop_town: 1.5, shop_elsewhere: 0.7, shop_unsettled: 2.5}
shop_in:
  share: 0.8
  unanswered: 0.25
  scenes: {shop_town: 3, shop_elsewhere: 1}
