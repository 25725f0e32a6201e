//! The pair of routes that each of a site's settings has.

/// `setting_routes!(Type, Area, "/api/sites/{site}/settings/name")` is the `Routes` that read and save it. With
/// `, then refresh` at the end, the site takes it up before the answer.
macro_rules! setting_routes {
    ($setting:ident, $area:ident, $path:literal $(, then $action:ident)?) => {{
        use $crate::http::{
            Result,
            admin::{
                json::Json,
                scope::{Edit, View, $area},
            },
        };

        /// Read these settings
        #[utoipa::path(get, path = $path, responses((status = 200, body = $setting)))]
        async fn read(scope: View<$area>) -> Result<Json<$setting>> {
            Ok(Json(scope.store().setting().await?))
        }

        /// Replace these settings
        #[utoipa::path(put, path = $path, request_body = $setting, responses((status = 200, body = $setting)))]
        async fn save(scope: Edit<$area>, Json(setting): Json<$setting>) -> Result<Json<$setting>> {
            scope.store().save_setting(&setting).await?;
            $(scope.site.$action().await?;)?
            Ok(Json(setting))
        }

        $crate::http::admin::Routes::new().routes(utoipa_axum::routes!(read, save))
    }};
}

pub(super) use setting_routes;
