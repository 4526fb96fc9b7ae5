import StreamDecode

/// Every field of `citm_catalog.json`.
enum MappedCitm {
    struct Catalog: Mappable, Encodable {
        let areaNames: [String: String]
        let audienceSubCategoryNames: [String: String]
        let blockNames: [String: String]
        let events: [String: Event]
        let performances: [Performance]
        let seatCategoryNames: [String: String]
        let subTopicNames: [String: String]
        let subjectNames: [String: String]
        let topicNames: [String: String]
        let topicSubTopics: [String: [Int]]
        let venueNames: [String: String]

        init(map: Mapper) throws {
            areaNames = try map.from("areaNames")
            audienceSubCategoryNames = try map.from("audienceSubCategoryNames")
            blockNames = try map.from("blockNames")
            events = try map.from("events")
            performances = try map.from("performances")
            seatCategoryNames = try map.from("seatCategoryNames")
            subTopicNames = try map.from("subTopicNames")
            subjectNames = try map.from("subjectNames")
            topicNames = try map.from("topicNames")
            topicSubTopics = try map.from("topicSubTopics")
            venueNames = try map.from("venueNames")
        }
    }

    struct Event: Mappable, Encodable {
        let description: String?
        let id: Int
        let logo: String?
        let name: String
        let subTopicIds: [Int]
        let subjectCode: String?
        let subtitle: String?
        let topicIds: [Int]

        init(map: Mapper) throws {
            description = try map.from("description")
            id = try map.from("id")
            logo = try map.from("logo")
            name = try map.from("name")
            subTopicIds = try map.from("subTopicIds")
            subjectCode = try map.from("subjectCode")
            subtitle = try map.from("subtitle")
            topicIds = try map.from("topicIds")
        }
    }

    struct Performance: Mappable, Encodable {
        let eventId: Int
        let id: Int
        let logo: String?
        let name: String?
        let prices: [Price]
        let seatCategories: [SeatCategory]
        let seatMapImage: String?
        let start: Int
        let venueCode: String

        init(map: Mapper) throws {
            eventId = try map.from("eventId")
            id = try map.from("id")
            logo = try map.from("logo")
            name = try map.from("name")
            prices = try map.from("prices")
            seatCategories = try map.from("seatCategories")
            seatMapImage = try map.from("seatMapImage")
            start = try map.from("start")
            venueCode = try map.from("venueCode")
        }
    }

    struct Price: Mappable, Encodable {
        let amount: Int
        let audienceSubCategoryId: Int
        let seatCategoryId: Int

        init(map: Mapper) throws {
            amount = try map.from("amount")
            audienceSubCategoryId = try map.from("audienceSubCategoryId")
            seatCategoryId = try map.from("seatCategoryId")
        }
    }

    struct SeatCategory: Mappable, Encodable {
        let areas: [Area]
        let seatCategoryId: Int

        init(map: Mapper) throws {
            areas = try map.from("areas")
            seatCategoryId = try map.from("seatCategoryId")
        }
    }

    struct Area: Mappable, Encodable {
        let areaId: Int
        let blockIds: [Int]

        init(map: Mapper) throws {
            areaId = try map.from("areaId")
            blockIds = try map.from("blockIds")
        }
    }
}
