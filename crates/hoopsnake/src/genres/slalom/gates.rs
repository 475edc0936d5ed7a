//! Finds the gates, and ties each number on a block to one of them.

use std::collections::HashMap;

use super::Tile;
use crate::grid::{Cell, Grid, Side};

#[derive(Debug)]
pub(super) struct Gate {
    pub cells: Vec<Cell>,
    pub along: Side,
    pub number: Option<u32>,
}

impl Gate {
    /// The blocks at its ends, each with the side on which it has the gate.
    pub(super) fn posts(&self, tiles: &Grid<Tile>) -> impl Iterator<Item = (Cell, Side)> {
        let ends = [
            (self.cells[0], self.along.opposite()),
            (self.cells[self.cells.len() - 1], self.along),
        ];
        let posts = ends.map(|(end, outward)| {
            let post =
                tiles.size.step(end, outward).filter(|&post| matches!(tiles[post], Tile::Block(_)));
            post.map(|post| (post, outward.opposite()))
        });
        posts.into_iter().flatten()
    }

    /// The posts whose numbers may be this gate's, with those numbers.
    fn offers(&self, tiles: &Grid<Tile>) -> Vec<(Cell, u32)> {
        let offer = |(post, side): (Cell, Side)| match tiles[post] {
            Tile::Block(Some((arrow, number))) if arrow.is_none_or(|arrow| arrow == side) => {
                Some((post, number))
            }
            _ => None,
        };
        self.posts(tiles).filter_map(offer).collect()
    }
}

/// The gates, without numbers, in the order of their first cells.
pub(super) fn find(tiles: &Grid<Tile>) -> Vec<Gate> {
    let gate = |(first, tile): (Cell, Tile)| {
        let Tile::Gate(along) = tile else { return None };
        let is_first =
            tiles.size.step(first, along.opposite()).is_none_or(|before| tiles[before] != tile);
        let rest = tiles.size.ray(first, along).take_while(|&cell| tiles[cell] == tile);
        is_first.then(|| Gate {
            cells: [first].into_iter().chain(rest).collect(),
            along,
            number: None,
        })
    };
    tiles.iter().filter_map(gate).collect()
}

/// Gives the gates their numbers as puzz.link does, and returns the blocks whose numbers find none.
pub(super) fn number(gates: &mut [Gate], tiles: &Grid<Tile>) -> Vec<Cell> {
    let offers: Vec<_> = gates.iter().map(|gate| gate.offers(tiles)).collect();
    let mut open: Vec<Vec<u32>> =
        offers.iter().map(|offers| offers.iter().map(|offer| offer.1).collect()).collect();
    // A number on both posts of a gate is that gate's.
    let mut ties: Vec<(usize, u32)> = open
        .iter()
        .enumerate()
        .filter(|(_, numbers)| matches!(numbers[..], [a, b] if a == b))
        .map(|(gate, numbers)| (gate, numbers[0]))
        .collect();
    loop {
        for &(gate, number) in &ties {
            gates[gate].number = Some(number);
            open[gate].clear();
        }
        let tied: HashMap<_, _> = ties.iter().map(|&(gate, number)| (number, gate)).collect();
        open.iter_mut().for_each(|numbers| numbers.retain(|number| !tied.contains_key(number)));
        // Then a gate with one offer takes it, unless another is in the same case. Failing that,
        // a gate takes the number that is offered to it alone.
        ties = unrivalled(&open, |numbers| numbers.len() == 1);
        if ties.is_empty() {
            ties = unrivalled(&open, |_| true);
        }
        if ties.is_empty() {
            break;
        }
    }

    let mut is_loose = tiles.map(|tile| matches!(tile, Tile::Block(Some(_))));
    for (gate, offers) in gates.iter().zip(offers) {
        offers
            .into_iter()
            .filter(|offer| Some(offer.1) == gate.number)
            .for_each(|(post, _)| is_loose[post] = false);
    }
    is_loose.size.cells().filter(|&cell| is_loose[cell]).collect()
}

/// Among the gates that `compete`, those with just one number that no other of them is offered.
fn unrivalled(open: &[Vec<u32>], compete: impl Fn(&[u32]) -> bool) -> Vec<(usize, u32)> {
    let rivals = open.iter().enumerate().filter(|(_, numbers)| compete(numbers));
    let mut offered: HashMap<u32, usize> = HashMap::new();
    rivals
        .clone()
        .flat_map(|(_, numbers)| numbers)
        .for_each(|&number| *offered.entry(number).or_default() += 1);
    let tie = |(gate, numbers): (usize, &Vec<u32>)| {
        let mut own = numbers.iter().filter(|number| offered[number] == 1);
        own.next().filter(|_| own.next().is_none()).map(|&number| (gate, number))
    };
    rivals.filter_map(tie).collect()
}
