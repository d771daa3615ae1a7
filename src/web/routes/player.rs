//! The visitor's ratings.

use actix_web::{HttpResponse, web::Data};

use crate::{
    service::Service,
    web::{
        extract::Visitor,
        page::Page,
        respond::{Reply, html},
        views::{PlayerJson, PlayerPage},
    },
};

pub async fn show(service: Data<Service>, page: Page, visitor: Visitor) -> Reply {
    let ratings = service.ratings(visitor.player()).await?;
    html(&PlayerPage::new(&page, ratings))
}

pub async fn as_json(service: Data<Service>, visitor: Visitor) -> Reply {
    let ratings = service.ratings(visitor.player()).await?;
    Ok(HttpResponse::Ok().json(PlayerJson::new(visitor.player(), &ratings)))
}
