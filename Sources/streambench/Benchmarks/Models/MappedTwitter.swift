import StreamDecode

/// Every field of `twitter.json`.
enum MappedTwitter {
    struct Search: ReversibleMappable {
        let statuses: [Status]
        let searchMetadata: SearchMetadata

        init(map: Mapper) throws {
            statuses = try map.from("statuses")
            searchMetadata = try map.from("search_metadata")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(statuses, to: "statuses")
            try map.write(searchMetadata, to: "search_metadata")
        }
    }

    struct SearchMetadata: ReversibleMappable {
        let completedIn: Double
        let maxId: Int
        let maxIdStr: String
        let nextResults: String
        let query: String
        let refreshUrl: String
        let count: Int
        let sinceId: Int
        let sinceIdStr: String

        init(map: Mapper) throws {
            completedIn = try map.from("completed_in")
            maxId = try map.from("max_id")
            maxIdStr = try map.from("max_id_str")
            nextResults = try map.from("next_results")
            query = try map.from("query")
            refreshUrl = try map.from("refresh_url")
            count = try map.from("count")
            sinceId = try map.from("since_id")
            sinceIdStr = try map.from("since_id_str")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(completedIn, to: "completed_in")
            try map.write(maxId, to: "max_id")
            try map.write(maxIdStr, to: "max_id_str")
            try map.write(nextResults, to: "next_results")
            try map.write(query, to: "query")
            try map.write(refreshUrl, to: "refresh_url")
            try map.write(count, to: "count")
            try map.write(sinceId, to: "since_id")
            try map.write(sinceIdStr, to: "since_id_str")
        }
    }

    final class Status: ReversibleMappable {
        let metadata: Metadata
        let createdAt: String
        let id: Int
        let idStr: String
        let text: String
        let source: String
        let truncated: Bool
        let inReplyToStatusId: Int?
        let inReplyToStatusIdStr: String?
        let inReplyToUserId: Int?
        let inReplyToUserIdStr: String?
        let inReplyToScreenName: String?
        let user: User
        let geo: String?
        let coordinates: [Double]?
        let place: String?
        let contributors: [Int]?
        let retweetedStatus: Status?
        let retweetCount: Int
        let favoriteCount: Int
        let entities: Entities
        let favorited: Bool
        let retweeted: Bool
        let possiblySensitive: Bool?
        let lang: String

        init(map: Mapper) throws {
            metadata = try map.from("metadata")
            createdAt = try map.from("created_at")
            id = try map.from("id")
            idStr = try map.from("id_str")
            text = try map.from("text")
            source = try map.from("source")
            truncated = try map.from("truncated")
            inReplyToStatusId = try map.from("in_reply_to_status_id")
            inReplyToStatusIdStr = try map.from("in_reply_to_status_id_str")
            inReplyToUserId = try map.from("in_reply_to_user_id")
            inReplyToUserIdStr = try map.from("in_reply_to_user_id_str")
            inReplyToScreenName = try map.from("in_reply_to_screen_name")
            user = try map.from("user")
            geo = try map.from("geo")
            coordinates = try map.from("coordinates")
            place = try map.from("place")
            contributors = try map.from("contributors")
            retweetedStatus = try map.from("retweeted_status")
            retweetCount = try map.from("retweet_count")
            favoriteCount = try map.from("favorite_count")
            entities = try map.from("entities")
            favorited = try map.from("favorited")
            retweeted = try map.from("retweeted")
            possiblySensitive = try map.from("possibly_sensitive")
            lang = try map.from("lang")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(metadata, to: "metadata")
            try map.write(createdAt, to: "created_at")
            try map.write(id, to: "id")
            try map.write(idStr, to: "id_str")
            try map.write(text, to: "text")
            try map.write(source, to: "source")
            try map.write(truncated, to: "truncated")
            try map.write(inReplyToStatusId, to: "in_reply_to_status_id")
            try map.write(inReplyToStatusIdStr, to: "in_reply_to_status_id_str")
            try map.write(inReplyToUserId, to: "in_reply_to_user_id")
            try map.write(inReplyToUserIdStr, to: "in_reply_to_user_id_str")
            try map.write(inReplyToScreenName, to: "in_reply_to_screen_name")
            try map.write(user, to: "user")
            try map.write(geo, to: "geo")
            try map.write(coordinates, to: "coordinates")
            try map.write(place, to: "place")
            try map.write(contributors, to: "contributors")
            try map.write(retweetedStatus, to: "retweeted_status")
            try map.write(retweetCount, to: "retweet_count")
            try map.write(favoriteCount, to: "favorite_count")
            try map.write(entities, to: "entities")
            try map.write(favorited, to: "favorited")
            try map.write(retweeted, to: "retweeted")
            try map.write(possiblySensitive, to: "possibly_sensitive")
            try map.write(lang, to: "lang")
        }
    }

    struct Metadata: ReversibleMappable {
        let resultType: String
        let isoLanguageCode: String

        init(map: Mapper) throws {
            resultType = try map.from("result_type")
            isoLanguageCode = try map.from("iso_language_code")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(resultType, to: "result_type")
            try map.write(isoLanguageCode, to: "iso_language_code")
        }
    }

    struct User: ReversibleMappable {
        let id: Int
        let idStr: String
        let name: String
        let screenName: String
        let location: String
        let description: String
        let url: String?
        let entities: UserEntities
        let protected: Bool
        let followersCount: Int
        let friendsCount: Int
        let listedCount: Int
        let createdAt: String
        let favouritesCount: Int
        let utcOffset: Int?
        let timeZone: String?
        let geoEnabled: Bool
        let verified: Bool
        let statusesCount: Int
        let lang: String
        let contributorsEnabled: Bool
        let isTranslator: Bool
        let isTranslationEnabled: Bool
        let profileBackgroundColor: String
        let profileBackgroundImageUrl: String
        let profileBackgroundImageUrlHttps: String
        let profileBackgroundTile: Bool
        let profileImageUrl: String
        let profileImageUrlHttps: String
        let profileBannerUrl: String?
        let profileLinkColor: String
        let profileSidebarBorderColor: String
        let profileSidebarFillColor: String
        let profileTextColor: String
        let profileUseBackgroundImage: Bool
        let defaultProfile: Bool
        let defaultProfileImage: Bool
        let following: Bool
        let followRequestSent: Bool
        let notifications: Bool

        init(map: Mapper) throws {
            id = try map.from("id")
            idStr = try map.from("id_str")
            name = try map.from("name")
            screenName = try map.from("screen_name")
            location = try map.from("location")
            description = try map.from("description")
            url = try map.from("url")
            entities = try map.from("entities")
            protected = try map.from("protected")
            followersCount = try map.from("followers_count")
            friendsCount = try map.from("friends_count")
            listedCount = try map.from("listed_count")
            createdAt = try map.from("created_at")
            favouritesCount = try map.from("favourites_count")
            utcOffset = try map.from("utc_offset")
            timeZone = try map.from("time_zone")
            geoEnabled = try map.from("geo_enabled")
            verified = try map.from("verified")
            statusesCount = try map.from("statuses_count")
            lang = try map.from("lang")
            contributorsEnabled = try map.from("contributors_enabled")
            isTranslator = try map.from("is_translator")
            isTranslationEnabled = try map.from("is_translation_enabled")
            profileBackgroundColor = try map.from("profile_background_color")
            profileBackgroundImageUrl = try map.from("profile_background_image_url")
            profileBackgroundImageUrlHttps = try map.from("profile_background_image_url_https")
            profileBackgroundTile = try map.from("profile_background_tile")
            profileImageUrl = try map.from("profile_image_url")
            profileImageUrlHttps = try map.from("profile_image_url_https")
            profileBannerUrl = try map.from("profile_banner_url")
            profileLinkColor = try map.from("profile_link_color")
            profileSidebarBorderColor = try map.from("profile_sidebar_border_color")
            profileSidebarFillColor = try map.from("profile_sidebar_fill_color")
            profileTextColor = try map.from("profile_text_color")
            profileUseBackgroundImage = try map.from("profile_use_background_image")
            defaultProfile = try map.from("default_profile")
            defaultProfileImage = try map.from("default_profile_image")
            following = try map.from("following")
            followRequestSent = try map.from("follow_request_sent")
            notifications = try map.from("notifications")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(id, to: "id")
            try map.write(idStr, to: "id_str")
            try map.write(name, to: "name")
            try map.write(screenName, to: "screen_name")
            try map.write(location, to: "location")
            try map.write(description, to: "description")
            try map.write(url, to: "url")
            try map.write(entities, to: "entities")
            try map.write(protected, to: "protected")
            try map.write(followersCount, to: "followers_count")
            try map.write(friendsCount, to: "friends_count")
            try map.write(listedCount, to: "listed_count")
            try map.write(createdAt, to: "created_at")
            try map.write(favouritesCount, to: "favourites_count")
            try map.write(utcOffset, to: "utc_offset")
            try map.write(timeZone, to: "time_zone")
            try map.write(geoEnabled, to: "geo_enabled")
            try map.write(verified, to: "verified")
            try map.write(statusesCount, to: "statuses_count")
            try map.write(lang, to: "lang")
            try map.write(contributorsEnabled, to: "contributors_enabled")
            try map.write(isTranslator, to: "is_translator")
            try map.write(isTranslationEnabled, to: "is_translation_enabled")
            try map.write(profileBackgroundColor, to: "profile_background_color")
            try map.write(profileBackgroundImageUrl, to: "profile_background_image_url")
            try map.write(profileBackgroundImageUrlHttps, to: "profile_background_image_url_https")
            try map.write(profileBackgroundTile, to: "profile_background_tile")
            try map.write(profileImageUrl, to: "profile_image_url")
            try map.write(profileImageUrlHttps, to: "profile_image_url_https")
            try map.write(profileBannerUrl, to: "profile_banner_url")
            try map.write(profileLinkColor, to: "profile_link_color")
            try map.write(profileSidebarBorderColor, to: "profile_sidebar_border_color")
            try map.write(profileSidebarFillColor, to: "profile_sidebar_fill_color")
            try map.write(profileTextColor, to: "profile_text_color")
            try map.write(profileUseBackgroundImage, to: "profile_use_background_image")
            try map.write(defaultProfile, to: "default_profile")
            try map.write(defaultProfileImage, to: "default_profile_image")
            try map.write(following, to: "following")
            try map.write(followRequestSent, to: "follow_request_sent")
            try map.write(notifications, to: "notifications")
        }
    }

    struct UserEntities: ReversibleMappable {
        let url: Links?
        let description: Links

        init(map: Mapper) throws {
            url = try map.from("url")
            description = try map.from("description")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(url, to: "url")
            try map.write(description, to: "description")
        }
    }

    struct Links: ReversibleMappable {
        let urls: [Link]

        init(map: Mapper) throws {
            urls = try map.from("urls")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(urls, to: "urls")
        }
    }

    struct Link: ReversibleMappable {
        let url: String
        let expandedUrl: String
        let displayUrl: String
        let indices: [Int]

        init(map: Mapper) throws {
            url = try map.from("url")
            expandedUrl = try map.from("expanded_url")
            displayUrl = try map.from("display_url")
            indices = try map.from("indices")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(url, to: "url")
            try map.write(expandedUrl, to: "expanded_url")
            try map.write(displayUrl, to: "display_url")
            try map.write(indices, to: "indices")
        }
    }

    struct Entities: ReversibleMappable {
        let hashtags: [Hashtag]
        let symbols: [Hashtag]
        let urls: [Link]
        let userMentions: [Mention]
        let media: [Media]?

        init(map: Mapper) throws {
            hashtags = try map.from("hashtags")
            symbols = try map.from("symbols")
            urls = try map.from("urls")
            userMentions = try map.from("user_mentions")
            media = try map.from("media")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(hashtags, to: "hashtags")
            try map.write(symbols, to: "symbols")
            try map.write(urls, to: "urls")
            try map.write(userMentions, to: "user_mentions")
            try map.write(media, to: "media")
        }
    }

    struct Hashtag: ReversibleMappable {
        let text: String
        let indices: [Int]

        init(map: Mapper) throws {
            text = try map.from("text")
            indices = try map.from("indices")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(text, to: "text")
            try map.write(indices, to: "indices")
        }
    }

    struct Mention: ReversibleMappable {
        let screenName: String
        let name: String
        let id: Int
        let idStr: String
        let indices: [Int]

        init(map: Mapper) throws {
            screenName = try map.from("screen_name")
            name = try map.from("name")
            id = try map.from("id")
            idStr = try map.from("id_str")
            indices = try map.from("indices")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(screenName, to: "screen_name")
            try map.write(name, to: "name")
            try map.write(id, to: "id")
            try map.write(idStr, to: "id_str")
            try map.write(indices, to: "indices")
        }
    }

    struct Media: ReversibleMappable {
        let id: Int
        let idStr: String
        let indices: [Int]
        let mediaUrl: String
        let mediaUrlHttps: String
        let url: String
        let displayUrl: String
        let expandedUrl: String
        let type: String
        let sizes: Sizes
        let sourceStatusId: Int?
        let sourceStatusIdStr: String?

        init(map: Mapper) throws {
            id = try map.from("id")
            idStr = try map.from("id_str")
            indices = try map.from("indices")
            mediaUrl = try map.from("media_url")
            mediaUrlHttps = try map.from("media_url_https")
            url = try map.from("url")
            displayUrl = try map.from("display_url")
            expandedUrl = try map.from("expanded_url")
            type = try map.from("type")
            sizes = try map.from("sizes")
            sourceStatusId = try map.from("source_status_id")
            sourceStatusIdStr = try map.from("source_status_id_str")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(id, to: "id")
            try map.write(idStr, to: "id_str")
            try map.write(indices, to: "indices")
            try map.write(mediaUrl, to: "media_url")
            try map.write(mediaUrlHttps, to: "media_url_https")
            try map.write(url, to: "url")
            try map.write(displayUrl, to: "display_url")
            try map.write(expandedUrl, to: "expanded_url")
            try map.write(type, to: "type")
            try map.write(sizes, to: "sizes")
            try map.write(sourceStatusId, to: "source_status_id")
            try map.write(sourceStatusIdStr, to: "source_status_id_str")
        }
    }

    struct Sizes: ReversibleMappable {
        let medium: Size
        let small: Size
        let thumb: Size
        let large: Size

        init(map: Mapper) throws {
            medium = try map.from("medium")
            small = try map.from("small")
            thumb = try map.from("thumb")
            large = try map.from("large")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(medium, to: "medium")
            try map.write(small, to: "small")
            try map.write(thumb, to: "thumb")
            try map.write(large, to: "large")
        }
    }

    struct Size: ReversibleMappable {
        let w: Int
        let h: Int
        let resize: String

        init(map: Mapper) throws {
            w = try map.from("w")
            h = try map.from("h")
            resize = try map.from("resize")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(w, to: "w")
            try map.write(h, to: "h")
            try map.write(resize, to: "resize")
        }
    }
}
