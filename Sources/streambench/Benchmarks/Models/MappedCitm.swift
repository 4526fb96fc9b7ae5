import StreamDecode

/// Every field of `citm_catalog.json`.
enum MappedCitm {
    struct Catalog: ReversibleMappable {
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

        func write(to map: inout MapWriter) throws {
            try map.write(areaNames, to: "areaNames")
            try map.write(audienceSubCategoryNames, to: "audienceSubCategoryNames")
            try map.write(blockNames, to: "blockNames")
            try map.write(events, to: "events")
            try map.write(performances, to: "performances")
            try map.write(seatCategoryNames, to: "seatCategoryNames")
            try map.write(subTopicNames, to: "subTopicNames")
            try map.write(subjectNames, to: "subjectNames")
            try map.write(topicNames, to: "topicNames")
            try map.write(topicSubTopics, to: "topicSubTopics")
            try map.write(venueNames, to: "venueNames")
        }
    }

    struct Event: ReversibleMappable {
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

        func write(to map: inout MapWriter) throws {
            try map.write(description, to: "description")
            try map.write(id, to: "id")
            try map.write(logo, to: "logo")
            try map.write(name, to: "name")
            try map.write(subTopicIds, to: "subTopicIds")
            try map.write(subjectCode, to: "subjectCode")
            try map.write(subtitle, to: "subtitle")
            try map.write(topicIds, to: "topicIds")
        }
    }

    struct Performance: ReversibleMappable {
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

        func write(to map: inout MapWriter) throws {
            try map.write(eventId, to: "eventId")
            try map.write(id, to: "id")
            try map.write(logo, to: "logo")
            try map.write(name, to: "name")
            try map.write(prices, to: "prices")
            try map.write(seatCategories, to: "seatCategories")
            try map.write(seatMapImage, to: "seatMapImage")
            try map.write(start, to: "start")
            try map.write(venueCode, to: "venueCode")
        }
    }

    struct Price: ReversibleMappable {
        let amount: Int
        let audienceSubCategoryId: Int
        let seatCategoryId: Int

        init(map: Mapper) throws {
            amount = try map.from("amount")
            audienceSubCategoryId = try map.from("audienceSubCategoryId")
            seatCategoryId = try map.from("seatCategoryId")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(amount, to: "amount")
            try map.write(audienceSubCategoryId, to: "audienceSubCategoryId")
            try map.write(seatCategoryId, to: "seatCategoryId")
        }
    }

    struct SeatCategory: ReversibleMappable {
        let areas: [Area]
        let seatCategoryId: Int

        init(map: Mapper) throws {
            areas = try map.from("areas")
            seatCategoryId = try map.from("seatCategoryId")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(areas, to: "areas")
            try map.write(seatCategoryId, to: "seatCategoryId")
        }
    }

    struct Area: ReversibleMappable {
        let areaId: Int
        let blockIds: [Int]

        init(map: Mapper) throws {
            areaId = try map.from("areaId")
            blockIds = try map.from("blockIds")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(areaId, to: "areaId")
            try map.write(blockIds, to: "blockIds")
        }
    }
}
