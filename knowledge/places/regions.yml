# What the ISO and GeoNames lists lack: groups of countries, parts of countries as carriers see
# them, and the names that people use. The first name of each is the one used in replies.

groups:
  EU:
    names: [the EU, european union, eu countries, mainland eu]
    within: [europe]
    members: AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE
  mainland-europe:
    names: [mainland Europe, continental europe]
    within: [europe]
    members: AT BE BG HR CZ DK EE FI FR DE GR HU IT LV LT LU NL PL PT RO SK SI ES SE CH NO
  scandinavia:
    names: [Scandinavia]
    within: [europe]
    members: DK NO SE
  channel-islands:
    names: [the Channel Islands]
    members: JE GG
  middle-east:
    names: [the Middle East]
    members: AE BH IL IQ IR JO KW LB OM QA SA SY YE

# Keyed by GeoNames' continent code.
continents:
  EU: {key: europe, names: [Europe]}
  AS: {key: asia, names: [Asia]}
  AF: {key: africa, names: [Africa]}
  OC: {key: oceania, names: [Oceania]}
  SA: {key: south-america, names: [South America]}
  "NA": {key: north-america, names: [North America]}

areas:
  world:
    names: [the whole world, worldwide, world wide, rest of the world, rest of world, globally]
  abroad:
    names: [other countries, abroad, overseas, international, internationally]
  US-mainland:
    names: [the contiguous US, contiguous, contiguous usa, contiguous united states,
            contiguous states, continental us, continental usa, continental united states,
            mainland us, us mainland, mainland usa, lower 48]
    within: [US]
  CA-mainland:
    names: [the Canadian provinces]
    within: [CA]
  GB-mainland:
    names: [mainland UK, uk mainland, great britain, gb, mainland britain]
    within: [GB]
  GB-highlands:
    names: [the Scottish Highlands and islands, highlands, scottish highlands, scottish islands,
            highlands and islands, shetland, orkney, hebrides, skye, isle of skye]
    within: [GB]
  ES-CN:
    names: [the Canary Islands, canaries, tenerife, lanzarote, gran canaria]
    within: [ES]
  ES-IB:
    names: [the Balearic Islands, balearics, mallorca, majorca, ibiza, menorca]
    within: [ES]
  NZ-north:
    names: [the North Island]
    within: [NZ]
  NZ-south:
    names: [the South Island]
    within: [NZ]

# Countries whose states or nations are known, and those of them that are off the mainland.
divided: [US, CA, AU, GB]
highlands: [GB-HLD, GB-ORK, GB-ZET, GB-ELS, GB-AGB]
off_mainland: [US-AK, US-HI, GB-NIR, CA-YT, CA-NT, CA-NU]

# GeoNames numbers these divisions; ISO names them.
numbered_divisions:
  CA: {"01": AB, "02": BC, "03": MB, "04": NB, "05": NL, "07": NS, "08": "ON", "09": PE,
       "10": QC, "11": SK, "12": YT, "13": NT, "14": NU}
  AU: {"01": ACT, "02": NSW, "03": NT, "04": QLD, "05": SA, "06": TAS, "07": VIC, "08": WA}
  NZ: {E7: north, E8: north, F1: north, F2: north, F3: north, F6: north, F9: north, G1: north,
       G2: north, E9: south, F4: south, F5: south, F7: south, F8: south, G3: south, TAS: south}

other_names:
  US: [the US, usa, u s, u s a, united states of america, america, the states, stateside]
  GB: [the UK, u k, britain]
  GB-WLS: [Wales]
  GB-NIR: [Northern Ireland, n ireland, ni]
  IE: [Ireland, republic of ireland, eire, roi]
  NL: [the Netherlands, holland]
  AE: [the UAE, emirates]
  AU: [Australia, aus, oz]
  NZ: [New Zealand, nz, aotearoa]
  KR: [South Korea, korea]
  CZ: [Czechia, czech republic]
  TR: [Türkiye, turkey]
  PH: [the Philippines]
  SA: [Saudi Arabia, saudi, ksa]
  HK: [Hong Kong, hk]
  US-CA: [California, cali]
  US-NY: [New York, nyc, ny]
  CA-BC: [British Columbia, bc]
  AU-NSW: [New South Wales, nsw]
  AU-QLD: [Queensland, qld]
  AU-TAS: [Tasmania, tassie]

# A destination is often given as its people: "do canadians get free shipping?"
peoples:
  AU: australian australians aussie aussies
  BR: brazilian brazilians
  CA: canadian canadians
  CH: swiss
  DE: german germans
  ES: spanish
  FR: french
  GB: british brits
  IE: irish
  IN: indian indians
  IT: italian italians
  JP: japanese
  MX: mexican mexicans
  NG: nigerian nigerians
  NL: dutch
  NZ: kiwi kiwis
  US: american americans
