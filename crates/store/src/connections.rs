//! The pool and its connections, with a deadline on every wait. sqlx alone waits for ever on a silent connection.

use std::{io, time::Duration};

use futures_util::{
    FutureExt, StreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use sqlx::{
    Any, AnyConnection, AnyPool, Either, Error, Execute, Executor, SqlStr, Transaction,
    any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo},
    pool::PoolConnection,
};

#[derive(Clone, Debug)]
pub struct Pool {
    pub inner: AnyPool,
    /// For a statement, or for each next row of one.
    pub deadline: Duration,
}

/// Boxed wherever it is handed out, so that `&mut *connection` is an executor, as with sqlx's own types.
#[derive(Debug)]
pub struct Connection {
    inner: Either<PoolConnection<Any>, Transaction<'static, Any>>,
    deadline: Duration,
}

impl Pool {
    pub async fn acquire(&self) -> Result<Box<Connection>, Error> {
        Ok(Box::new(Connection { inner: Either::Left(self.inner.acquire().await?), deadline: self.deadline }))
    }

    /// Dropping the connection without `commit` undoes everything.
    pub async fn begin(&self) -> Result<Box<Connection>, Error> {
        let transaction = within(self.deadline, self.inner.begin()).await?;
        Ok(Box::new(Connection { inner: Either::Right(transaction), deadline: self.deadline }))
    }

    fn parts(&self) -> (&AnyPool, Duration) {
        (&self.inner, self.deadline)
    }
}

impl Connection {
    pub async fn commit(self) -> Result<(), Error> {
        match self.inner {
            Either::Left(_) => Ok(()),
            Either::Right(transaction) => within(self.deadline, transaction.commit()).await,
        }
    }

    fn parts(&mut self) -> (&mut AnyConnection, Duration) {
        (self.inner.as_mut().either(|pooled| &mut **pooled, |transaction| &mut **transaction), self.deadline)
    }
}

pub async fn within<T>(deadline: Duration, work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let late = |_| Error::Io(io::Error::new(io::ErrorKind::TimedOut, "the database does not answer"));
    tokio::time::timeout(deadline, work).await.map_err(late)?
}

macro_rules! executor_with_deadline {
    ($reference:ty) => {
        impl<'c> Executor<'c> for $reference {
            type Database = Any;

            fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
                self,
                query: E,
            ) -> BoxStream<'e, Result<Either<AnyQueryResult, AnyRow>, Error>>
            where
                'c: 'e,
            {
                let (inner, deadline) = self.parts();
                let next = move |mut rows: BoxStream<'e, _>| async move {
                    let row = within(deadline, rows.next().map(Option::transpose)).await?;
                    Ok(row.map(|row| (row, rows)))
                };
                stream::try_unfold(inner.fetch_many(query), next).boxed()
            }

            fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
                self,
                query: E,
            ) -> BoxFuture<'e, Result<Option<AnyRow>, Error>>
            where
                'c: 'e,
            {
                let (inner, deadline) = self.parts();
                within(deadline, inner.fetch_optional(query)).boxed()
            }

            fn prepare_with<'e>(
                self,
                sql: SqlStr,
                parameters: &'e [AnyTypeInfo],
            ) -> BoxFuture<'e, Result<AnyStatement, Error>>
            where
                'c: 'e,
            {
                let (inner, deadline) = self.parts();
                within(deadline, inner.prepare_with(sql, parameters)).boxed()
            }
        }
    };
}

executor_with_deadline!(&'c Pool);
executor_with_deadline!(&'c mut Connection);
