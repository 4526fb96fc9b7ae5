#if MACROS
import StreamDecode

/// The models of `Twitter`, with the macro.
enum MacroTwitter {
    @Mappable(keys: .snakeCase)
    struct Search {
        let statuses: [Status]
        let searchMetadata: SearchMetadata
    }

    @Mappable(keys: .snakeCase)
    struct SearchMetadata {
        let completedIn: Double
        let maxId: Int
        let maxIdStr: String
        let nextResults: String
        let query: String
        let refreshUrl: String
        let count: Int
        let sinceId: Int
        let sinceIdStr: String
    }

    @Mappable(keys: .snakeCase)
    final class Status {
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
    }

    @Mappable(keys: .snakeCase)
    struct Metadata {
        let resultType: String
        let isoLanguageCode: String
    }

    @Mappable(keys: .snakeCase)
    struct User {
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
    }

    @Mappable(keys: .snakeCase)
    struct UserEntities {
        let url: Links?
        let description: Links
    }

    @Mappable(keys: .snakeCase)
    struct Links {
        let urls: [Link]
    }

    @Mappable(keys: .snakeCase)
    struct Link {
        let url: String
        let expandedUrl: String
        let displayUrl: String
        let indices: [Int]
    }

    @Mappable(keys: .snakeCase)
    struct Entities {
        let hashtags: [Hashtag]
        let symbols: [Hashtag]
        let urls: [Link]
        let userMentions: [Mention]
        let media: [Media]?
    }

    @Mappable(keys: .snakeCase)
    struct Hashtag {
        let text: String
        let indices: [Int]
    }

    @Mappable(keys: .snakeCase)
    struct Mention {
        let screenName: String
        let name: String
        let id: Int
        let idStr: String
        let indices: [Int]
    }

    @Mappable(keys: .snakeCase)
    struct Media {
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
    }

    @Mappable(keys: .snakeCase)
    struct Sizes {
        let medium: Size
        let small: Size
        let thumb: Size
        let large: Size
    }

    @Mappable(keys: .snakeCase)
    struct Size {
        let w: Int
        let h: Int
        let resize: String
    }
}
#endif
