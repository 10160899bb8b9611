# variant kinds (lists in words.yaml) / generic nouns / product names
lighting: size colour material / desk lamp, pendant, bulb, lantern, floor lamp, wall light / Night Owl, Watt's Up, Lamp Post, See You Later, Half Moon, Glow On Then
candles: size weight format / candle, diffuser, wax melt, room spray, snuffer / Wick It Good, Rain on Tuesday, Smoke and Mirrors, Cabin No. 9, About Last Night, Paris at Dawn
pets: size weight count / harness, dog bed, lead, kibble, chew toy, cat tree / Who's a Good Boy, Fetch It, Paws for Thought, Ruff Day, Nine Lives, Sit and Stay
sauces: volume count format / hot sauce, chilli oil, relish, marinade, rub / What's the Rush, Burn Notice, Mexico City Heat, Too Hot to Handle, Mild Thing, Fire and Lime
bikes: size colour / helmet, saddle, pannier, bike light, pump, lock / Chain Reaction, Spoke Too Soon, Uphill Both Ways, Route 66, Wheelie Good, Get Over It
stationery: paper colour count / notebook, planner, fountain pen, washi tape, diary / Write On, About Time, Note to Self, Dot and Dash, Plan B, Just My Type
plants: size count / fern, planter, monstera, potting mix, watering can / Aloe There, Leaf It to Me, Grow Your Own Way, Hard to Kill, Root and Branch, What's Growing On
yarn: weight colour count / yarn, needle set, sock wool, crochet hook, pattern book / Knit Happens, Purl Jam, Wool You Be Mine, Shetland Morning, Cast Away, Loop de Loop
camping: size colour volume / tent, sleeping bag, stove, flask, hammock, head torch / Pitch Perfect, Out and About, Ridge Line 2, Yukon Do It, Last Light, No Signal
audio: colour tier / headphones, speaker, turntable, earbuds, amp / Hear Me Out, Big Noise, Studio 4, Say It Again, Drop the Needle, Berlin Basement
chocolate: weight count / truffle box, chocolate bar, fudge, brownie, praline / Choc Full, Dark Side, Nuts About You, One More Square, Salt and Sin, Bar None
cookware: length material / skillet, chef knife, stockpot, chopping board, wok / Cut Above, Stir Crazy, Pan Handler, Chop Chop, Old Faithful, What's Cooking
bedding: bed colour / duvet cover, pillow, throw, mattress topper, quilt / Five More Minutes, Cloud 9, Sleep On It, Lie In, Sunday Best, Snug as a Bug
jewellery: material length / necklace, ring, bracelet, anklet, locket / Ring a Bell, Little Venice, Over the Moon, Charm School, You and Me, Say Yes
footwear: clothes colour / boot, trainer, sandal, slipper, insole / Sole Mate, Walk It Off, Best Foot, Mile 26, Brooklyn Low, Heel Yeah
games: tier format / board game, puzzle, card game, dice set, expansion / Your Move, What's in the Box, Last One Standing, Escape from Lisbon, Roll With It, Kings and Crows
cleaning: volume format count / surface spray, laundry liquid, dish soap, scrub brush / Grime Scene, Wipe Out, Come Clean, Dust Bunny, Rinse and Repeat, No Sweat
baby: size colour count / sleepsuit, sling, bib, play mat, swaddle / Hush Now, Tiny Tornado, Nap Trap, Bundle of Joy, Peek a Boo, First 100 Days
fitness: weight colour / kettlebell, yoga mat, protein powder, foam roller / Whey to Go, Lift Off, One More Rep, Bend It, Rest Day, Core Blimey
bags: size colour volume / backpack, tote, wallet, holdall, sling bag / Carry On, Day Tripper, Nine to Five, Pack It In, Tokyo Commuter, Here and There
ceramics: size colour count / mug, vase, pasta bowl, teapot, platter / Mug Shot, Kiln Time, Bowled Over, Feat of Clay, Cornwall Tide, Handle It
prints: paper material / art print, poster, frame, calendar, map / Wall Flower, Wish You Were Here, London by Night, Hang In There, Study No. 3, All About Birds
cheese: weight count / cheddar, brie, chutney, cheese board, cracker tin / Brie Mine, Grate Expectations, Old Smoky, Up to No Gouda, Cave 12, Rind and Shine
tools: length tier / drill, chisel, tool roll, spirit level, hand saw / Nailed It, Measure Twice, Saw It Coming, Odd Job, Nuts and Bolts, Workhorse 300
surf: length colour / wetsuit, surfboard, leash, changing robe, fin set / Swell Season, Making Waves, Bali Bound, Dawn Patrol, Shore Thing, High and Dry
drinks: volume count / kombucha, cordial, ginger beer, cider, tonic / Fizz Ed, Gut Feeling, Pour Decisions, Hop to It, Sour Hour, What's Your Poison
clothing: clothes colour / hoodie, rain jacket, tee, beanie, cardigan, dungarees / Right as Rain, Off Duty, Wear It Out, Oslo Overshirt, Hem and Haw, Easy Does It
phones: colour tier length / phone case, charger, cable, power bank, stand / Just in Case, Take Charge, Drop It, Juice Box, Hold On, Zero to 100
honey: weight format / honey, jam, marmalade, nut butter, granola / Bee Yourself, Spread the Word, Hive Five, Jam Session, Toast of the Town, Oats About It
furniture: material length / stool, bookshelf, side table, armchair, bench / Take a Seat, Shelf Life, Sofa So Good, Three Legs, Copenhagen Low, Rest and Read
courses: term tier / membership, workshop, course, book club, class pass / Start Here, Learn It Live, Chapter One, Ask Me Anything, Zero to Hero, What's Next
fishing: length count / rod, reel, lure, tackle box, landing net / Reel Deal, Off the Hook, Gone Again, Catch 22, Hook and Line, Big One That Got Away
toys: size colour count / block set, plush, train set, kite, rattle / Stack Attack, Bear With Me, All Aboard, Up and Away, Mr Wobble, Tag You're It
seeds: weight count / seed mix, bulb pack, trowel, bird feeder, compost / Sow What, Dig It, Thyme Flies, Bees and Butterflies, Plot 7, Lawn and Order
