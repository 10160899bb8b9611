"""What the Admin API is asked, and the shapes of its answers."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from bot.shops.gathering import Amount

VERSION = "2026-04"

SCOPES = "query Scopes { currentAppInstallation { accessScopes { handle } } }"
SHOP = """query Shop($policies: Boolean!) {
  shop {
    currencyCode ianaTimezone shipsToCountries shopAddress { countryCodeV2 }
    shopPolicies @include(if: $policies) { type title body url }
  }
  productVariantsCount(limit: null) { count }
}"""
ORDERS = """query Orders($filter: String!) {
  orders(first: 10, query: $filter) {
    nodes {
      name email createdAt cancelledAt displayFinancialStatus displayFulfillmentStatus
      fulfillments(first: 20) {
        status displayStatus createdAt estimatedDeliveryAt deliveredAt trackingInfo { url }
      }
    }
  }
}"""
VARIANTS = """query Variants(
  $first: Int!, $after: String, $filter: String, $country: CountryCode,
  $market: Boolean!, $publication: Boolean!, $shipping: Boolean!
) {
  productVariants(first: $first, after: $after, query: $filter, sortKey: ID) {
    pageInfo { hasNextPage endCursor }
    nodes {
      id title price compareAtPrice availableForSale inventoryQuantity inventoryItem { tracked }
      deliveryProfile @include(if: $shipping) { default }
      contextualPricing(context: {country: $country}) @include(if: $market) {
        price { amount currencyCode }
        compareAtPrice { amount currencyCode }
      }
      product {
        handle title vendor productType status onlineStoreUrl requiresSellingPlan
        publishedInContext(context: {country: $country}) @include(if: $publication)
      }
    }
  }
}"""
PROFILES = """query Profiles($first: Int!, $after: String) {
  deliveryProfiles(first: $first, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id default profileLocationGroups { locationGroup { id } } }
  }
}"""
ZONES = """query Zones($first: Int!, $after: String, $profile: ID!, $group: ID!) {
  deliveryProfile(id: $profile) {
    profileLocationGroups(locationGroupId: $group) {
      locationGroupZones(first: $first, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          zone { countries { code { countryCode restOfWorld } provinces { code } } }
          methodDefinitions(first: 20) {
            pageInfo { hasNextPage endCursor }
            nodes {
              name active
              rateProvider { ... on DeliveryRateDefinition { price { amount currencyCode } } }
              methodConditions {
                field operator conditionCriteria { ... on MoneyV2 { amount currencyCode } }
              }
            }
          }
        }
      }
    }
  }
}"""

Node = TypeVar("Node")


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class PageInfo(Shape):
    has_next_page: bool
    end_cursor: str | None


class Connection(Shape, Generic[Node]):
    page_info: PageInfo
    nodes: list[Node]


class Price(Shape):
    amount: Amount
    currency_code: str


class Scope(Shape):
    handle: str


class Policy(Shape):
    type: str
    title: str
    body: str
    url: str


class Address(Shape):
    country_code_v2: str | None


class ShopDetails(Shape):
    currency_code: str
    iana_timezone: str
    ships_to_countries: list[str]
    shop_address: Address
    shop_policies: tuple[Policy, ...] = ()


class Product(Shape):
    handle: str
    title: str
    vendor: str
    product_type: str
    status: str
    online_store_url: str | None
    requires_selling_plan: bool
    published_in_context: bool = True


class MarketPrice(Shape):
    price: Price
    compare_at_price: Price | None


class IsDefault(Shape):
    default: bool


class InventoryItem(Shape):
    tracked: bool


class Variant(Shape):
    id: str
    title: str
    price: Amount
    compare_at_price: Amount | None
    available_for_sale: bool
    inventory_quantity: int | None
    inventory_item: InventoryItem
    product: Product
    delivery_profile: IsDefault | None = None
    contextual_pricing: MarketPrice | None = None


class Identified(Shape):
    id: str


class LocationGroup(Shape):
    location_group: Identified


class Profile(Identified, IsDefault):
    profile_location_groups: list[LocationGroup]


class CountryCode(Shape):
    country_code: str | None
    rest_of_world: bool


class Province(Shape):
    code: str


class Country(Shape):
    code: CountryCode
    provinces: list[Province]


class Countries(Shape):
    countries: list[Country]


class Provider(Shape):
    """A carrier has no price."""

    price: Price | None = None


class Criterion(Shape):
    """A weight has no amount."""

    amount: Amount | None = None


class Condition(Shape):
    operator: Literal["GREATER_THAN_OR_EQUAL_TO", "LESS_THAN_OR_EQUAL_TO"]
    condition_criteria: Criterion


class Method(Shape):
    name: str
    active: bool
    rate_provider: Provider
    method_conditions: list[Condition]


class DeliveryZone(Shape):
    zone: Countries
    method_definitions: Connection[Method]
