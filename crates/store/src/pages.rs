//! Generations of site pages. A crawl writes a new one beside the old, then switches to it in one statement.

use std::sync::LazyLock;

use aisle_api::{
    holds::Hold,
    jobs::JobKind,
    pages::{KindCount, LanguageCount, ListedPage, PAGES_PER_LIST, Page, PageFilter, PageList, StoredPages},
};
use aisle_pages::{PageBodies, address::PageKey, crawl::PageDraft, language_of, words};
use anyhow::Result;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as, query_scalar};

use crate::{Store, name_of, named, records::Record};

/// The most that `pages_at` reads.
pub const PAGES_AT_ONCE: usize = 20;
/// Short statements let shoppers' messages be written in between.
const ROWS_PER_STATEMENT: i64 = 200;
/// A page that fails in more crawls in a row than this is dropped.
const MAX_MISSES: i64 = 2;

macro_rules! served {
    () => {
        "FROM pages WHERE site_id = $1 AND generation = (SELECT pages_generation FROM sites WHERE id = $1)"
    };
}

macro_rules! filtered {
    () => {
        concat!(served!(), " AND words LIKE $2 AND kind LIKE $3 AND language LIKE $4")
    };
}

/// A crawl that waits for a person. Claiming another generation ends the wait.
#[derive(Serialize, Deserialize)]
pub struct HeldCrawl {
    pub generation: i64,
    pub summary: StoredPages,
    pub hold: Hold,
}

impl Record for HeldCrawl {
    const KIND: &str = "held-crawl";
}

impl Store {
    pub async fn held_crawl(&self) -> Result<Option<HeldCrawl>> {
        let Some(held) = self.record::<HeldCrawl>("").await? else { return Ok(None) };
        Ok(self.is_latest_page_generation(held.generation).await?.then_some(held))
    }

    /// How many served pages a generation would cut to under half, or give a title that many of its pages share, as a
    /// placeholder does.
    pub async fn count_spoiled_pages(&self, generation: i64) -> Result<u64> {
        let count = query_scalar(
            "SELECT COUNT(*) FROM pages n JOIN pages o ON o.site_id = $1 AND o.path = n.path
             AND o.generation = (SELECT pages_generation FROM sites WHERE id = $1)
             WHERE n.site_id = $1 AND n.generation = $2 AND (LENGTH(n.body) * 2 < LENGTH(o.body) OR (n.title <> o.title
             AND n.title IN (SELECT title FROM pages WHERE site_id = $1 AND generation = $2 GROUP BY 1 HAVING COUNT(*) > 2)))",
);
        let count: i64 = count.bind(&self.site).bind(generation).fetch_one(&self.readers).await?;
        Ok(count as u64)
    }

    pub async fn pages_generation(&self) -> Result<i64> {
        let generation = query_scalar("SELECT pages_generation FROM sites WHERE id = $1").bind(&self.site);
        Ok(generation.fetch_one(&self.readers).await?)
    }

    pub async fn stored_pages(&self) -> Result<Option<StoredPages>> {
        let summary = query_scalar("SELECT pages_summary FROM sites WHERE id = $1").bind(&self.site);
        let summary: String = summary.fetch_one(&self.readers).await?;
        Ok(serde_json::from_str(&summary)?)
    }

    /// Reserves the next generation. No earlier one can become current after this, so it stops a running crawl in any
    /// process.
    pub async fn claim_pages(&self) -> Result<i64> {
        let claim =
            query_scalar("UPDATE sites SET pages_claimed = pages_claimed + 1 WHERE id = $1 RETURNING pages_claimed");
        Ok(claim.bind(&self.site).fetch_one(&self.writers).await?)
    }

    pub async fn is_latest_page_generation(&self, generation: i64) -> Result<bool> {
        let claimed = query_scalar("SELECT pages_claimed FROM sites WHERE id = $1").bind(&self.site);
        let claimed: i64 = claimed.fetch_one(&self.readers).await?;
        Ok(claimed == generation)
    }

    pub async fn add_pages(&self, generation: i64, pages: &[(PageKey, Page)]) -> Result<()> {
        self.check_room_for_bulk_write()?;
        let prepare = |(path, page): &(PageKey, Page)| {
            Ok((words::plain(&format!("{} {path}", page.title)).join(" "), serde_json::to_string(page)?))
        };
        let prepared = pages.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let mut transaction = self.writers.begin().await?;
        for ((path, page), (words, body)) in pages.iter().zip(prepared) {
            query(
                "INSERT INTO pages (site_id, generation, path, url, title, words, kind, language, read_at, misses, body)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10)",
            )
            .bind(&self.site)
            .bind(generation)
            .bind(path)
            .bind(&page.url)
            .bind(&page.title)
            .bind(words)
            .bind(name_of(page.kind))
            .bind(&page.language)
            .bind(page.read_at)
            .bind(body)
            .execute(&mut *transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Copies a current page into a new generation. Returns false if there is none, or it has failed in too many
    /// crawls.
    pub async fn keep_page(&self, generation: i64, path: &str) -> Result<bool> {
        let copy = query(concat!(
            "INSERT INTO pages (site_id, generation, path, url, title, words, kind, language, read_at, misses, body)
             SELECT site_id, $2, path, url, title, words, kind, language, read_at, misses + 1, body ",
            served!(),
            " AND path = $3 AND misses < $4"
        ));
        let copy = copy.bind(&self.site).bind(generation).bind(path).bind(MAX_MISSES);
        Ok(copy.execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Makes a generation the current one. Returns false if a later one has been reserved.
    pub async fn serve_pages(&self, generation: i64, summary: Option<&StoredPages>) -> Result<bool> {
        let switch =
            query("UPDATE sites SET pages_generation = $2, pages_summary = $3 WHERE id = $1 AND pages_claimed = $2");
        let switch = switch.bind(&self.site).bind(generation).bind(serde_json::to_string(&summary)?);
        let is_served = switch.execute(&self.writers).await?.rows_affected() > 0;
        if is_served {
            self.delete_record::<HeldCrawl>("").await?;
            self.withdraw_refresh_failure(JobKind::Crawl).await?;
        }
        Ok(is_served)
    }

    pub async fn forget_pages(&self) -> Result<()> {
        loop {
            let generation = self.claim_pages().await?;
            if self.serve_pages(generation, None).await? {
                return self.delete_unserved_pages(generation).await;
            }
        }
    }

    /// Clears replaced generations up to `last`, and what failed or killed crawls left.
    pub async fn delete_unserved_pages(&self, last: i64) -> Result<()> {
        let unserved = query_scalar(
            "SELECT DISTINCT generation FROM pages WHERE site_id = $1 AND generation <= $2
             AND generation <> (SELECT pages_generation FROM sites WHERE id = $1)",
        );
        let unserved: Vec<i64> = unserved.bind(&self.site).bind(last).fetch_all(&self.readers).await?;
        for generation in unserved {
            let delete = || {
                let some = query(
                    "DELETE FROM pages WHERE site_id = $1 AND generation = $2
                     AND path IN (SELECT path FROM pages WHERE site_id = $1 AND generation = $2 LIMIT $3)",
                );
                some.bind(&self.site).bind(generation).bind(ROWS_PER_STATEMENT).execute(&self.writers)
            };
            while delete().await?.rows_affected() > 0 {}
        }
        Ok(())
    }

    pub async fn count_pages(&self, generation: i64) -> Result<(Vec<KindCount>, Vec<LanguageCount>)> {
        let tally = |sql| query_as::<_, (String, i64)>(sql).bind(&self.site).bind(generation).fetch_all(&self.readers);
        let kinds =
            "SELECT kind, COUNT(*) FROM pages WHERE site_id = $1 AND generation = $2 GROUP BY 1 ORDER BY 2 DESC, 1";
        let languages =
            "SELECT language, COUNT(*) FROM pages WHERE site_id = $1 AND generation = $2 GROUP BY 1 ORDER BY 2 DESC, 1";
        let kinds = tally(kinds).await?.into_iter();
        let kinds = kinds.map(|(kind, count)| Ok(KindCount { kind: named(kind)?, count: count as u64 }));
        let languages = tally(languages).await?.into_iter();
        let languages = languages.map(|(language, count)| LanguageCount { language, count: count as u64 });
        Ok((kinds.collect::<Result<_>>()?, languages.collect()))
    }

    /// The address of every served page.
    pub async fn page_addresses(&self) -> Result<Vec<(PageKey, String)>> {
        Ok(query_as(concat!("SELECT path, url ", served!())).bind(&self.site).fetch_all(&self.readers).await?)
    }

    /// The next batch of a generation's pages after `path`, as JSON.
    pub async fn pages_after(&self, generation: i64, path: &str) -> Result<Vec<(PageKey, String)>> {
        let rows = query_as(
            "SELECT path, body FROM pages WHERE site_id = $1 AND generation = $2 AND path > $3 ORDER BY path LIMIT $4",
        );
        Ok(rows.bind(&self.site).bind(generation).bind(path).bind(ROWS_PER_STATEMENT).fetch_all(&self.readers).await?)
    }

    /// The current pages at these paths, in no particular order. Missing ones are left out.
    pub async fn pages_at(&self, paths: &[&str]) -> Result<Vec<(PageKey, Page)>> {
        static SQL: LazyLock<String> = LazyLock::new(|| {
            let places: Vec<_> = (2..PAGES_AT_ONCE + 2).map(|place| format!("${place}")).collect();
            format!("SELECT path, body {} AND path IN ({})", served!(), places.join(", "))
        });
        let rows = query_as::<_, (String, String)>(SQL.as_str()).bind(&self.site);
        let rows = (0..PAGES_AT_ONCE).fold(rows, |rows, at| rows.bind(paths.get(at).copied().unwrap_or_default()));
        let rows = rows.fetch_all(&self.readers).await?;
        rows.into_iter().map(|(path, body)| Ok((path, serde_json::from_str(&body)?))).collect()
    }

    pub async fn list_pages(&self, filter: &PageFilter) -> Result<PageList> {
        // If the search is a full address, search for its path.
        let search = filter.search.trim().parse::<url::Url>().ok().filter(url::Url::has_host);
        let search = search.map_or_else(|| filter.search.clone(), |url| aisle_pages::address::key(&url));
        // No escaping is needed: none of these three values can contain a LIKE wildcard from the user.
        let words = format!("%{}%", words::plain(aisle_common::text::clip(&search, 200)).join("%"));
        let kind = filter.kind.map_or("%".to_owned(), name_of);
        let language = filter.language.as_deref().map_or("%".to_owned(), language_of);

        let total = query_scalar(concat!("SELECT COUNT(*) ", filtered!()));
        let total: i64 =
            total.bind(&self.site).bind(&words).bind(&kind).bind(&language).fetch_one(&self.readers).await?;
        let rows = query_as(concat!(
            "SELECT url, title, kind, language, read_at ",
            filtered!(),
            " ORDER BY path LIMIT $5 OFFSET $6"
        ));
        let rows = rows.bind(&self.site).bind(&words).bind(&kind).bind(&language);
        let rows = rows.bind(i64::from(PAGES_PER_LIST)).bind(i64::from(filter.offset)).fetch_all(&self.readers).await?;
        let listed = |(url, title, kind, language, read_at)| {
            Ok(ListedPage { url, title, kind: named(kind)?, language, read_at })
        };
        Ok(PageList { total: total as u64, pages: rows.into_iter().map(listed).collect::<Result<_>>()? })
    }
}

impl PageBodies for Store {
    fn read<'a>(&'a self, paths: &'a [&'a str]) -> BoxFuture<'a, Result<Vec<(PageKey, Page)>>> {
        Box::pin(self.pages_at(paths))
    }
}

/// A generation from `claim_pages`, which a crawl is writing.
pub struct PageGeneration<'a> {
    pub store: &'a Store,
    pub number: i64,
}

impl PageDraft for PageGeneration<'_> {
    async fn served_addresses(&self) -> Result<Vec<(PageKey, String)>> {
        self.store.page_addresses().await
    }

    async fn add(&self, pages: &[(PageKey, Page)]) -> Result<()> {
        self.store.add_pages(self.number, pages).await
    }

    async fn keep_served(&self, key: &str) -> Result<bool> {
        self.store.keep_page(self.number, key).await
    }

    async fn is_wanted(&self) -> Result<bool> {
        self.store.is_latest_page_generation(self.number).await
    }
}
