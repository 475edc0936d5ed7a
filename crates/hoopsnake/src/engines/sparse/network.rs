//! What is left to decide: the nodes where the line has a choice, and the links between them.

use std::collections::VecDeque;

use super::rule::Rule;
use crate::base::budget::{Pulse, Stopped};
use crate::base::grid::{Cell, Side};
use crate::model::{Line, Lit, Model, Role, Strands};

/// A site's index in its network.
pub(super) type Node = u32;

const NOWHERE: Node = Node::MAX;

/// A strand at which something is open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    position: [u32; 2],
    /// By side: where the link leads, and on which side it arrives there.
    links: [Node; 4],
    arrivals: [u8; 4],
    /// The sides, as bits, whose links are stretches of line that every solution has.
    pub forced: u8,
    pub must_visit: bool,
    /// Whether the path ends here, if that is known.
    pub is_end: Option<bool>,
    /// Whether several loops are cut open here.
    pub is_root: bool,
    /// The side, as a bit, of its bridge to the other site of a junction.
    pub bridge: u8,
    /// Whether a visit here is counted, to find the line's length.
    pub is_counted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub side: Side,
    pub to: Node,
    pub arrival: u8,
    pub is_forced: bool,
}

impl Site {
    fn new(cell: Cell, must_visit: bool, is_end: Option<bool>) -> Self {
        let position = [cell.row as u32, cell.col as u32];
        Self {
            position,
            links: [NOWHERE; 4],
            arrivals: [2, 3, 0, 1],
            forced: 0,
            must_visit,
            is_end,
            is_root: false,
            bridge: 0,
            is_counted: cell.is_dark(),
        }
    }

    pub(super) fn cell(&self) -> Cell {
        Cell::new(self.position[0] as usize, self.position[1] as usize)
    }

    pub(super) fn link(&self, side: Side) -> Option<Link> {
        let (to, arrival) = (self.links[side as usize], self.arrivals[side as usize]);
        let is_forced = self.forced >> side as u8 & 1 == 1;
        (to != NOWHERE).then_some(Link { side, to, arrival, is_forced })
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Link> {
        Side::ALL.into_iter().filter_map(|side| self.link(side))
    }
}

pub(crate) struct Network {
    pub(super) line: Line,
    /// Row by row.
    pub(super) sites: Vec<Site>,
    pub(super) rules: Vec<Rule>,
    /// How many nodes that are counted lie within the forced stretches.
    pub(super) hidden_dark: usize,
    /// Whether the light nodes are counted too. They are if their number does not follow from that
    /// of the dark ones, as for several paths whose ends are not known.
    pub(super) counts_light_nodes: bool,
}

impl Network {
    /// Every line on `cells`, which are in order. `is_end` says where a path must or cannot end.
    pub(crate) fn of_cells(
        cells: &[Cell],
        line: Line,
        is_end: impl Fn(Cell) -> Option<bool>,
        pulse: &mut Pulse,
    ) -> Result<Self, Stopped> {
        let mut sites = Vec::with_capacity(cells.len());
        for &cell in cells {
            pulse.step()?;
            sites.push(Site::new(cell, false, is_end(cell)));
        }
        for side in 0..2 {
            let mut other = 0;
            for (node, cell) in cells.iter().enumerate() {
                pulse.step()?;
                let Some(wanted) = cell.neighbours()[side] else { continue };
                other += cells[other..].iter().take_while(|&&cell| cell < wanted).count();
                if cells.get(other) == Some(&wanted) {
                    sites[node].links[side] = other as Node;
                    sites[other].links[side ^ 2] = node as Node;
                }
            }
        }
        Ok(Self { line, sites, rules: Vec::new(), hidden_dark: 0, counts_light_nodes: false })
    }

    /// The solutions of `model`. Its `facts` must hold in all of them and break no rule. If they
    /// draw any line, they must include all that follows from the number of edges at a node.
    pub(crate) fn of_model(
        model: &Model,
        fact: &dyn Fn(Lit) -> Option<bool>,
        pulse: &mut Pulse,
    ) -> Result<Self, Stopped> {
        let strands = &*model.strands;
        let known = |strand, role| fact(Strands::lit(strand, role));
        let edge = |strand, side: Side| fact(strands.edges(strand)[side as usize]);
        let is_end = |strand| {
            if model.line.is_closed() { Some(false) } else { known(strand, Role::Extra) }
        };
        // A loop that is forced all the way round still needs two sites.
        let anchors = strands.all().find_map(|strand| {
            let side = Side::FORWARD.into_iter().find(|&side| edge(strand, side) == Some(true))?;
            Some([strand, strands.neighbour(strand, side)?])
        });
        let is_root = |strand| model.is_root.get(strand) == Some(&true);
        let counts_light_nodes =
            model.line == Line::Paths && strands.all().any(|strand| is_end(strand).is_none());
        let is_counted = |cell: Cell| cell.is_dark() || counts_light_nodes;
        let (mut sites, mut owners, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
        let mut nodes = vec![None; strands.all().end];
        for cell in strands.size.cells() {
            pulse.step()?;
            for strand in strands.at(cell) {
                let visited = known(strand, Role::Visited);
                let is_open = Side::ALL.into_iter().any(|side| edge(strand, side).is_none());
                let is_anchor = anchors.is_some_and(|anchors| anchors.contains(&strand))
                    || visited == Some(true)
                        && strands.neighbours(strand).into_iter().chain([strand]).any(is_root);
                if is_open || is_anchor || visited.is_none() || is_end(strand) != Some(false) {
                    nodes[strand] = Some(sites.len() as Node);
                    let site = Site::new(cell, visited == Some(true), is_end(strand));
                    sites.push(Site {
                        is_root: is_root(strand),
                        is_counted: is_counted(cell),
                        ..site
                    });
                    owners.push(strand);
                } else if visited == Some(true) && is_counted(cell) {
                    hidden.push(strand);
                }
            }
        }
        // A turn at a junction takes both its strands, and is counted at one of them.
        let is_counted_elsewhere = |strand| {
            let bridge = strands.bridge(strand).filter(|&side| edge(strand, side) == Some(true));
            let other = bridge.and_then(|side| strands.neighbour(strand, side));
            other.is_some_and(|other| nodes[other].is_some() || other < strand)
        };
        let hidden_dark = hidden.into_iter().filter(|&it| !is_counted_elsewhere(it)).count();
        // Follows the line from `strand` to the next site.
        let follow = |mut strand, mut side: Side| loop {
            let arrival = strands.arrival(strand, side);
            strand = strands.neighbour(strand, side)?;
            if let Some(node) = nodes[strand] {
                return Some((node, arrival));
            }
            let is_onward = |&next: &Side| next != arrival && edge(strand, next) == Some(true);
            side = Side::ALL.into_iter().find(is_onward)?;
        };
        for (site, strand) in sites.iter_mut().zip(owners) {
            pulse.step()?;
            let is_to_a_site =
                |&side: &Side| nodes[strands.neighbours(strand)[side as usize]].is_some();
            site.bridge =
                strands.bridge(strand).filter(is_to_a_site).map_or(0, |side| 1 << side as u8);
            for side in Side::ALL.into_iter().filter(|&side| edge(strand, side) != Some(false)) {
                if let Some((to, arrival)) = follow(strand, side) {
                    (site.links[side as usize], site.arrivals[side as usize]) = (to, arrival as u8);
                    site.forced |= u8::from(edge(strand, side).is_some()) << side as u8;
                }
            }
        }
        Ok(Self {
            line: model.line,
            sites,
            rules: Rule::all_of(model, fact, &nodes, pulse)?,
            hidden_dark,
            counts_light_nodes,
        })
    }

    /// Keeps only the lines that pass through every site.
    pub(crate) fn visit_all(&mut self) {
        self.sites.iter_mut().for_each(|site| site.must_visit = true);
    }

    pub(super) fn len(&self) -> usize {
        self.sites.len()
    }

    pub(super) fn site(&self, node: Node) -> &Site {
        &self.sites[node as usize]
    }

    /// How many more light nodes than dark ones lie on several paths. A path alternates between
    /// the colours, so each end on a light node adds half of one, and each other end takes half.
    pub(super) fn light_surplus(&self) -> isize {
        let ends = self.sites.iter().filter(|site| site.is_end == Some(true));
        ends.map(|end| if end.cell().is_dark() { -1 } else { 1 }).sum::<isize>() / 2
    }

    /// Counts gain less than a bit for each link beyond those of a spanning tree.
    pub(super) fn cycles(&self) -> usize {
        let ends: usize = self.sites.iter().map(|site| site.links().count()).sum();
        (ends / 2 + 1).saturating_sub(self.len())
    }

    /// For each connected part, a node that is as far as any from the first of `starts` in it:
    /// the end of a corridor, if there is one.
    pub(super) fn farthest_from(&self, starts: impl Iterator<Item = Node>) -> Vec<Node> {
        let mut unseen = vec![true; self.len()];
        let mut is_new = |node: &Node| std::mem::take(&mut unseen[*node as usize]);
        let farthest = |start| {
            let mut queue = VecDeque::from_iter(Some(start).filter(&mut is_new));
            let mut last = None;
            while let Some(node) = queue.pop_front() {
                last = Some(node);
                queue.extend(self.site(node).links().map(|link| link.to).filter(&mut is_new));
            }
            last
        };
        starts.filter_map(farthest).collect()
    }

    /// Numbers that differ between any two networks with different sweeps.
    pub(super) fn description(&self) -> impl Iterator<Item = u64> {
        let sites = self.sites.iter().flat_map(|site| {
            let is_end = site.is_end.map_or(2, u32::from);
            let flags = [site.forced.into(), site.must_visit.into(), is_end];
            site.position.into_iter().chain(site.links).chain(flags).map(u64::from)
        });
        sites.chain(self.rules.iter().flat_map(Rule::description))
    }
}
